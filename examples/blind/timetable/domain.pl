% Give every exam a day, so that no student has two on one day, and then print the timetable.
% Some exams are already pencilled in, perhaps badly. No exam shares students with more than two others.

day(monday).
day(tuesday).
day(wednesday).

action(book(Exam, Day), [exam(Exam), day(Day), \+ booked(Exam, _), \+ printed], [booked(Exam, Day)], []).
action(cancel(Exam), [booked(Exam, Day), \+ printed], [], [booked(Exam, Day)]).
action(print, [\+ printed], [printed], []).

overlap(Exam, Other) :- sits(Student, Exam), sits(Student, Other), Exam \== Other.

settled(Exam) :- booked(Exam, Day), \+ ( overlap(Exam, Other), booked(Other, Day) ).

generate_problem(publish, Size, Init, [printed|Settled]) :-
    Size >= 2,
    findall(Exam, ( between(1, Size, Number), atom_concat(exam, Number, Exam) ), Exams),
    shuffle_names(Exams, [First|Rest]),
    append(Rest, [First], Following),
    maplist(exam_facts, [First|Rest], Following, Facts),
    append(Facts, Init),
    findall(settled(Exam), member(Exam, Exams), Settled).

exam_facts(Exam, Next, [exam(Exam), sits(Student, Exam)|Facts]) :-
    atom_concat(student_of_, Exam, Student),
    random_member(Shared, [[], [sits(Student, Next)], [sits(Student, Next)]]),
    random_member(Pencilled, [[], [booked(Exam, monday)], [booked(Exam, tuesday)]]),
    append(Shared, Pencilled, Facts).
