name(pylearner).
title('Run the relational policies that pylearner learns, with no Python').
version('0.1.0').
keywords([planning, 'relational reinforcement learning', policies]).
