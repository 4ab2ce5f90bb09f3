; Only the spotlight is to burn.
(define (problem solo)
  (:domain stage)
  (:objects gantry - point  wings foot spot - lamp  s1 s2 s3 s4 - switch  red green blue - lever)
  (:init (feeds s1 mains wings) (feeds s2 mains foot) (feeds s3 mains gantry) (feeds s4 gantry spot)
         (works red s1)
         (works green s2) (works green s3) (shows wings green)
         (works blue s4) (works blue s2) (shows foot blue))
  (:goal (and (live spot) (forall (?lamp - lamp) (imply (live ?lamp) (= ?lamp spot))))))
