const IDENTIFIERS = /^\w+(?:\.\w+)*\.[a-z]+$/i
const SITE = /^www\.|\.(?:com|org|gov|edu|biz|xyz|example|onion|localhost)$/i
/** In lower case these endings name sites, while `ASP.NET` and `Socket.IO` name products. */
const LOWER_CASE_SITE = /\.(?:net|(?!id|io|is|in|to|at|as|do|py|md|sh|rs|so|pl|cc|ms|tz|el|st|re)[a-z]{2})$/

const words = (list: string): ReadonlySet<string> => new Set(list.split(' '))
/** Top-level domains that belong to one company or body, so that nobody can register a name under them. */
const CLOSED_ENDINGS = words('map data read search select call open next save play prod int java total drive author')
/** What code calls its objects. A domain that is one such word is not to be had for an attack. */
const OBJECTS = words(
  'user users customer account profile author owner member client session auth token req request res response body ' +
    'params query headers data item items order product file path error err event target props state config options ' +
    'settings env args app ctx context model row record result node parent self this log logger console window ' +
    'document location meta metadata project task job message payload value type system java spring server db',
)

/**
 * Whether a name with dots and nothing else, such as `user.id`, is code or a product rather than a site. Some clients
 * link it all the same, so it must have no room for data: no label before a domain that an attacker could own. Where
 * no client makes links, as in a source file, `isCode` lifts that condition.
 */
export function isDottedName(text: string, isCode: boolean): boolean {
  if (text.length > 200 || !IDENTIFIERS.test(text)) return false
  const [ending = '', owner = '', ...rest] = text.toLowerCase().split('.').reverse()
  if (isCode && rest.length === 0) return true
  if (SITE.test(text) || LOWER_CASE_SITE.test(text)) return false
  return isCode || rest.length === 0 || CLOSED_ENDINGS.has(ending) || OBJECTS.has(owner)
}
