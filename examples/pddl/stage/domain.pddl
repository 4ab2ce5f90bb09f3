; Current flows from the mains through closed switches. One lever may work several switches.
(define (domain stage)
  (:requirements :adl :derived-predicates)
  (:types lamp - point switch lever)
  (:constants mains - point)
  (:predicates (feeds ?switch - switch ?from ?to - point) (closed ?switch - switch)
               (works ?lever - lever ?switch - switch) (shows ?lamp - lamp ?lever - lever)
               (live ?point - point))

  (:derived (live ?point - point)
    (or (= ?point mains)
        (exists (?switch - switch ?from - point)
          (and (feeds ?switch ?from ?point) (closed ?switch) (live ?from)))))

  ; A lever in the dark cannot be found. Both conditions are read before either effect.
  (:action pull
    :parameters (?lever - lever)
    :precondition (forall (?lamp - lamp) (imply (shows ?lamp ?lever) (live ?lamp)))
    :effect (forall (?switch - switch)
              (and (when (and (works ?lever ?switch) (closed ?switch)) (not (closed ?switch)))
                   (when (and (works ?lever ?switch) (not (closed ?switch))) (closed ?switch))))))
