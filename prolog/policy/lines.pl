:- module(pyl_moved_lines, []).
:- reexport('../explain/lines').

/** <module> Moved to explain/lines.pl
*/
