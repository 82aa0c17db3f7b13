init([tree(tree1), place(tree1), place(shed1), shed(shed1), picker(picker1), basket(basket1), path(shed1, tree1), path(tree1, shed1), standing(picker1, shed1), 'empty-handed'(picker1), lying(basket1, tree1)]).
goal([lying(basket1, shed1)]).
