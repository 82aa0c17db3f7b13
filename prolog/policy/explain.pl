:- module(pyl_moved_explain, []).
:- reexport('../explain/explain').

/** <module> Moved to explain/explain.pl
*/
