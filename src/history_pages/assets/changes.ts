// Steps from one change of a diff to the next.
import { findAll, onPlainClick } from '../../web/assets/dom';

onPlainClick('button[data-step]', (button) => {
  const changes = findAll('.diff tr.chunk');
  const current = changes.findIndex((row) => row.classList.contains('on'));
  const next = changes[Math.max(0, current + Number(button.dataset.step))];
  if (!next) return;
  changes[current]?.classList.remove('on');
  next.classList.add('on');
  next.scrollIntoView({ block: 'center' });
});
