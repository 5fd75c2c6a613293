// Keeps the page's address and the open step of the course the same, so that a reload, Back and Forward work.

/** @param {string} link */
const withoutPlane = link => link.replace(/&plane=.*/, '');

export class Address {
  /** @param {(link: string) => string} open It returns the link of the step that is open afterwards. */
  constructor(open) {
    this.open = open;
    this.link = '';
    this.isFollowing = false;
    this.timer = 0;
    addEventListener('hashchange', () => this.follow());
  }

  /** Opens the step that the address names. If that fails, the address names the step that stays open. */
  follow() {
    const fields = [...new URLSearchParams(location.hash.slice(1, 1000))].map(field => field.join('='));
    this.isFollowing = true;
    this.link = this.open(fields.join('&'));
    this.isFollowing = false;
    this.write('replaceState');
  }

  /**
   * Each step is an entry in the history. A plane that is being dragged only changes the entry, and waits for a rest,
   * because Safari allows few changes in a second.
   * @param {string} link
   */
  show(link) {
    if (this.isFollowing || link === this.link) return;
    const isSameStep = withoutPlane(link) === withoutPlane(this.link);
    this.link = link;
    clearTimeout(this.timer);
    if (isSameStep) this.timer = setTimeout(() => this.write('replaceState'), 300);
    if (!isSameStep) this.write('pushState');
  }

  /** @param {'pushState' | 'replaceState'} method */
  write(method) {
    clearTimeout(this.timer);
    try {
      history[method](null, '', this.link ? `#${this.link}` : location.pathname + location.search);
    } catch {
      this.timer = setTimeout(() => this.write(method), 1000);
    }
  }
}
