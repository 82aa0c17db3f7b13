(define (problem orchard-training-3)
  (:domain orchard)
  (:objects
    tree1 tree2 - tree
    shed1 - shed
    picker1 - picker
    basket1 basket2 - basket)
  (:init
    (= (total-cost) 0)
    (path shed1 tree1) (= (path-length shed1 tree1) 2)
    (path tree1 shed1) (= (path-length tree1 shed1) 2)
    (path shed1 tree2) (= (path-length shed1 tree2) 1)
    (path tree2 shed1) (= (path-length tree2 shed1) 1)
    (standing picker1 shed1) (empty-handed picker1)
    (lying basket1 tree2)
    (lying basket2 tree1))
  (:goal (and
    (lying basket1 shed1)
    (lying basket2 shed1)))
  (:metric minimize (total-cost)))
