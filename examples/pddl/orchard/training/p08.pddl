(define (problem orchard-training-8)
  (:domain orchard)
  (:objects
    tree1 tree2 tree3 tree4 tree5 - tree
    shed1 shed2 - shed
    picker1 picker2 - picker
    basket1 basket2 basket3 - basket)
  (:init
    (= (total-cost) 0)
    (path shed1 shed2) (= (path-length shed1 shed2) 8)
    (path shed2 shed1) (= (path-length shed2 shed1) 8)
    (path shed1 tree5) (= (path-length shed1 tree5) 7)
    (path tree5 shed1) (= (path-length tree5 shed1) 7)
    (path shed2 tree2) (= (path-length shed2 tree2) 8)
    (path tree2 shed2) (= (path-length tree2 shed2) 8)
    (path tree1 tree4) (= (path-length tree1 tree4) 4)
    (path tree4 tree1) (= (path-length tree4 tree1) 4)
    (path tree1 tree5) (= (path-length tree1 tree5) 7)
    (path tree5 tree1) (= (path-length tree5 tree1) 7)
    (path tree2 tree4) (= (path-length tree2 tree4) 2)
    (path tree4 tree2) (= (path-length tree4 tree2) 2)
    (path tree3 tree4) (= (path-length tree3 tree4) 8)
    (path tree4 tree3) (= (path-length tree4 tree3) 8)
    (standing picker1 shed1) (empty-handed picker1)
    (standing picker2 tree2) (empty-handed picker2)
    (lying basket1 tree1)
    (lying basket2 tree3)
    (lying basket3 tree5))
  (:goal (and
    (lying basket1 shed2)
    (lying basket2 shed2)
    (lying basket3 shed2)))
  (:metric minimize (total-cost)))
