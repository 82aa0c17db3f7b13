(define (problem orchard-training-1)
  (:domain orchard)
  (:objects
    tree1 - tree
    shed1 - shed
    picker1 - picker
    basket1 - basket)
  (:init
    (= (total-cost) 0)
    (path shed1 tree1) (= (path-length shed1 tree1) 5)
    (path tree1 shed1) (= (path-length tree1 shed1) 5)
    (standing picker1 shed1) (empty-handed picker1)
    (lying basket1 tree1))
  (:goal (and
    (lying basket1 shed1)))
  (:metric minimize (total-cost)))
