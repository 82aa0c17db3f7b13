const frames = document.querySelectorAll(".frame");
const [back, next, position, taken] = ["back", "next", "position", "taken"].map((id) => document.getElementById(id));

function show(wanted) {
  position.value = wanted; // the slider keeps it in range
  const step = position.valueAsNumber;
  frames.forEach((frame, index) => (frame.hidden = index !== step));
  taken.value = step;
  back.ariaDisabled = step === 0;
  next.ariaDisabled = step === frames.length - 1;
}

const move = (steps) => show(position.valueAsNumber + steps);
back.onclick = () => move(-1);
next.onclick = () => move(1);
position.oninput = () => move(0);
document.onkeydown = (event) => {
  const steps = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (steps && event.target !== position && !event.altKey && !event.metaKey) move(steps);
};
show(0);
