(define (problem orchard-training-6)
  (:domain orchard)
  (:objects
    tree1 tree2 tree3 - tree
    shed1 shed2 - shed
    picker1 picker2 - picker
    basket1 basket2 - basket)
  (:init
    (= (total-cost) 0)
    (path shed1 tree2) (= (path-length shed1 tree2) 1)
    (path tree2 shed1) (= (path-length tree2 shed1) 1)
    (path shed1 tree3) (= (path-length shed1 tree3) 5)
    (path tree3 shed1) (= (path-length tree3 shed1) 5)
    (path shed2 tree1) (= (path-length shed2 tree1) 8)
    (path tree1 shed2) (= (path-length tree1 shed2) 8)
    (path shed2 tree2) (= (path-length shed2 tree2) 4)
    (path tree2 shed2) (= (path-length tree2 shed2) 4)
    (path tree1 tree3) (= (path-length tree1 tree3) 7)
    (path tree3 tree1) (= (path-length tree3 tree1) 7)
    (standing picker1 shed2) (empty-handed picker1)
    (standing picker2 shed2) (empty-handed picker2)
    (lying basket1 tree3)
    (lying basket2 tree1))
  (:goal (and
    (lying basket1 shed1)
    (lying basket2 shed2)))
  (:metric minimize (total-cost)))
