import { find } from './dom';
import { Names } from './names';
import { Panel } from './panel';
import { Scopes } from './scopes';
import { LineSelection } from './selection';
import { setUpSidePanes } from './side_panes';
import { SourceText } from './source_text';

export function setUpSource(): void {
  const element = find('.source');
  if (!element) return;
  const text = new SourceText(element);
  const scopes = new Scopes(text);
  new LineSelection(text, scopes);
  new Names(text, scopes, new Panel(element));
  setUpSidePanes(element);
}
