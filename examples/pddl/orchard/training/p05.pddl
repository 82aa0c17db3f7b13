(define (problem orchard-training-5)
  (:domain orchard)
  (:objects
    tree1 tree2 tree3 - tree
    shed1 shed2 - shed
    picker1 - picker
    basket1 basket2 - basket)
  (:init
    (= (total-cost) 0)
    (path shed1 shed2) (= (path-length shed1 shed2) 6)
    (path shed2 shed1) (= (path-length shed2 shed1) 6)
    (path shed1 tree2) (= (path-length shed1 tree2) 8)
    (path tree2 shed1) (= (path-length tree2 shed1) 8)
    (path tree1 tree2) (= (path-length tree1 tree2) 4)
    (path tree2 tree1) (= (path-length tree2 tree1) 4)
    (path tree2 tree3) (= (path-length tree2 tree3) 7)
    (path tree3 tree2) (= (path-length tree3 tree2) 7)
    (standing picker1 shed2) (empty-handed picker1)
    (lying basket1 tree1)
    (lying basket2 tree3))
  (:goal (and
    (lying basket1 shed1)
    (lying basket2 shed1)))
  (:metric minimize (total-cost)))
