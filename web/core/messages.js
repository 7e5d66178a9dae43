// The API names a field before it says what is wrong with it. People get a sentence.

/** @type {Record<string, string>} Any other field goes by its own words. */
const NOUNS = { url: 'address', q: 'search', within: 'search', add_tags: 'tags', remove_tags: 'tags', user_tags: 'tags', page_title: 'title', from: 'old name', to: 'new name', quote: 'highlight', as_of: 'date', since: 'date', until: 'date', occurred_at: 'date' };

/** @param {string} detail */
export function inWords(detail) {
  const [, field, problem] = detail.match(/^([a-z_]+): (.*)$/s) ?? ['', '', detail];
  const noun = NOUNS[field] ?? field.replaceAll('_', ' ');
  if (field && /^(must|is|cannot) /.test(problem)) return `The ${noun} ${problem}`;
  if (field && /^(longer|larger|not|missing)\b/.test(problem)) return `The ${noun} is ${problem}`;
  if (field && problem.startsWith('more than')) return `Too much in the ${noun}: ${problem}`;
  if (field && problem.startsWith('one is')) return `One of the ${noun}${problem.slice('one'.length)}`;
  // A search operator, such as is:, keeps its spelling.
  return problem.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
}
