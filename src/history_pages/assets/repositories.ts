// Asking a repository for its state starts a program, so the home page does it only for projects in sight.
import { findAll, linkUrl } from '../../web/assets/dom';
import { PartLoader } from '../../web/assets/parts';

async function describe(link: Element): Promise<void> {
  const lines = await new PartLoader().load(linkUrl(link));
  if (lines?.hasChildNodes()) link.replaceWith(lines);
}

const observer = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    observer.unobserve(target);
    void describe(target);
  }
});
for (const link of findAll('.repository-lines > a')) observer.observe(link);
