// Pages work without any of this. It adds what only a script can: answers while typing, keys and the panel.
import { setUpCompletion } from './completion';
import { setUpDisclosures } from './disclosures';
import { root } from './dom';
import { setUpKeys } from './keys';
import { setUpPalette } from './palette';
import { setUpPicker } from './picker';
import { setUpSearch } from './search';
import { setUpSource } from './source';

setUpKeys();
setUpDisclosures();
setUpPicker();
setUpSearch();
setUpCompletion();
setUpPalette();
setUpSource();
root.dataset.ready = '';
