// Tags with "/" as a tree. A branch stands for all the tags in it, as "name/*".

/**
 * @typedef {object} TagNode
 * @property {string} label
 * @property {string} tag What choosing it filters by.
 * @property {number | null} links Null for a branch, since a link may have several of its tags.
 * @property {TagNode[]} children
 */

const MAX_DEPTH = 6;

/**
 * An address, or a name with a slash at its edge or beside a space, is no path.
 * @param {string} name
 */
const partsOf = (name) => (/(^|[/\s])\/|\/($|\s)/.test(name) ? [name] : name.split('/'));

/**
 * In the order of each one's first tag.
 * @param {Tag[]} tags
 * @returns {TagNode[]}
 */
export function nestTags(tags, depth = 0) {
  /** @type {Map<string, Tag[]>} */
  const groups = new Map();
  for (const tag of tags) {
    const key = partsOf(tag.name).length > 1 && depth < MAX_DEPTH ? tag.slug.split('/')[depth] : tag.slug;
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(tag);
  }
  return [...groups.values()].map((group) => {
    const below = group.filter((tag) => depth < MAX_DEPTH && partsOf(tag.name).length > depth + 1);
    const own = group.filter((tag) => !below.length || partsOf(tag.name).length === depth + 1);
    const leaves = own.map(({ name, links }) => ({
      label: partsOf(name).slice(depth).join('/'),
      tag: name,
      links,
      children: [],
    }));
    if (below.length === 0) return leaves[0];
    const path = partsOf(below[0].name).slice(0, depth + 1);
    return {
      label: path[depth],
      tag: `${path.join('/')}/*`,
      links: null,
      children: [...leaves.map((leaf) => ({ ...leaf, label: `${leaf.label} itself` })), ...nestTags(below, depth + 1)],
    };
  });
}
