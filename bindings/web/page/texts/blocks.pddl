(define (domain blocks)
  (:predicates (on ?x ?y) (on-table ?x)
               (clear ?x))
  (:action stack
    :parameters (?x ?y)
    :precondition (and (on-table ?x) (clear ?x)
                       (clear ?y) (not (= ?x ?y)))
    :effect (and (on ?x ?y) (not (on-table ?x))
                 (not (clear ?y))))

  (:action unstack
    :parameters (?x ?y)
    :precondition (and (on ?x ?y) (clear ?x))
    :effect (and (on-table ?x) (clear ?y)
                 (not (on ?x ?y)))))
