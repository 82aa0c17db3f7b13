(define (problem orchard-training-7)
  (:domain orchard)
  (:objects
    tree1 tree2 tree3 tree4 - tree
    shed1 shed2 - shed
    picker1 picker2 - picker
    basket1 basket2 basket3 - basket)
  (:init
    (= (total-cost) 0)
    (path shed1 shed2) (= (path-length shed1 shed2) 7)
    (path shed2 shed1) (= (path-length shed2 shed1) 7)
    (path shed1 tree1) (= (path-length shed1 tree1) 7)
    (path tree1 shed1) (= (path-length tree1 shed1) 7)
    (path shed1 tree3) (= (path-length shed1 tree3) 2)
    (path tree3 shed1) (= (path-length tree3 shed1) 2)
    (path shed2 tree2) (= (path-length shed2 tree2) 4)
    (path tree2 shed2) (= (path-length tree2 shed2) 4)
    (path shed2 tree4) (= (path-length shed2 tree4) 2)
    (path tree4 shed2) (= (path-length tree4 shed2) 2)
    (path tree3 tree4) (= (path-length tree3 tree4) 9)
    (path tree4 tree3) (= (path-length tree4 tree3) 9)
    (standing picker1 tree4) (empty-handed picker1)
    (standing picker2 shed1) (empty-handed picker2)
    (lying basket1 tree1)
    (lying basket2 tree2)
    (lying basket3 tree1))
  (:goal (and
    (lying basket1 shed2)
    (lying basket2 shed1)
    (lying basket3 shed1)))
  (:metric minimize (total-cost)))
