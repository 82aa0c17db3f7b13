(define (problem orchard-training-2)
  (:domain orchard)
  (:objects
    tree1 tree2 - tree
    shed1 - shed
    picker1 - picker
    basket1 - basket)
  (:init
    (= (total-cost) 0)
    (path shed1 tree1) (= (path-length shed1 tree1) 3)
    (path tree1 shed1) (= (path-length tree1 shed1) 3)
    (path shed1 tree2) (= (path-length shed1 tree2) 5)
    (path tree2 shed1) (= (path-length tree2 shed1) 5)
    (standing picker1 shed1) (empty-handed picker1)
    (lying basket1 tree1))
  (:goal (and
    (lying basket1 shed1)))
  (:metric minimize (total-cost)))
