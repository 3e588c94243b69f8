// Says what was clicked, so that a flow can prove which control it hit.
addEventListener('click', (event) => {
  const control = event.target.closest('[data-said], button, a');
  const said = document.getElementById('said');
  if (control && said) said.textContent = `Hit ${control.dataset.said ?? control.textContent}.`;
});
