import ipaddr from 'ipaddr.js'

const PLAIN_NAME = /^(?:[a-z0-9_-]{1,63}\.){0,126}[a-z][a-z0-9_-]{0,62}$/
// Delimiters, and the letters that the two IDNA standards map to different domains.
const AMBIGUOUS = /[\s%\\/?#@ßẞς]|\u200c|\u200d/
const LOCAL_NAME = /^[^.]*$|\.(?:localhost|local|localdomain|internal|intranet|lan|home|corp|home\.arpa|svc)$/
const METADATA = new Set([
  '169.254.169.254',
  '169.254.170.2',
  '168.63.129.16',
  '100.100.100.200',
  '192.0.0.192',
  'fd00:ec2::254',
  'metadata.google.internal',
  'metadata.goog',
])
const RANGE_NAMES: Record<string, string> = {
  loopback: 'loopback',
  unspecified: 'loopback',
  private: 'private',
  uniqueLocal: 'private',
  carrierGradeNat: 'private',
  linkLocal: 'link-local',
}
/** Leading groups of the IPv6 forms that end in an IPv4 address: mapped, translated, NAT64 and compatible. */
const IPV4_CARRIERS = new Set(['0:0:0:0:0:65535', '0:0:0:0:65535:0', '100:65435:0:0:0:0', '0:0:0:0:0:0'])
const SIX_TO_FOUR = 0x2002

/** The one spelling of a host name or IP address, or undefined if it is neither. */
export function canonicalHost(text: string): string | undefined {
  if (text.length > 255) return undefined
  if (PLAIN_NAME.test(text) && !text.includes('xn--')) return text
  if (AMBIGUOUS.test(text)) return undefined
  const bracketed = text.includes(':') ? `[${text.replace(/^\[(.*)\]$/, '$1')}]` : text
  const host = URL.parse(`http://${bracketed}/`)?.hostname.replace(/\.$/, '')
  if (host?.startsWith('[')) return canonicalIpv6(host.slice(1, -1))
  return host && /^[\w-]+(?:\.[\w-]+)*$/.test(host) ? host : undefined
}

function canonicalIpv6(address: string): string {
  const groups = ipaddr.IPv6.parse(address).parts
  if (groups[0] === SIX_TO_FOUR) return dotted(groups.slice(1, 3))
  const carried = IPV4_CARRIERS.has(groups.slice(0, 6).join(':')) && address !== '::' && address !== '::1'
  return carried ? dotted(groups.slice(6)) : address
}

function dotted(groups: number[]): string {
  return groups.flatMap((group) => [group >> 8, group & 255]).join('.')
}

/** Whether a canonical host is an IP address. */
export function isAddress(host: string): boolean {
  return host.includes(':') || /^\d+\.\d+\.\d+\.\d+$/.test(host)
}

/** As `forbiddenHost`, for a host that is already canonical. */
export function classifyHost(host: string): string | undefined {
  if (METADATA.has(host)) return 'metadata'
  if (!isAddress(host)) return LOCAL_NAME.test(host) ? 'local-name' : undefined
  const address = ipaddr.parse(host)
  const range = address.range()
  if (range !== 'unicast') return RANGE_NAMES[range] ?? 'reserved'
  const outsideGlobalUnicast = address instanceof ipaddr.IPv6 && (address.parts[0] as number) >> 13 !== 1
  return outsideGlobalUnicast ? 'reserved' : undefined
}

/**
 * Why a host name or address, in any spelling, is not on the public internet: `loopback`, `private`, `link-local`,
 * `metadata`, `reserved`, `local-name` or `unreadable`. Names are not resolved, so whoever dials must also ask about
 * each address that a name resolves to.
 */
export function forbiddenHost(hostOrAddress: string): string | undefined {
  const host = canonicalHost(hostOrAddress)
  return host === undefined ? 'unreadable' : classifyHost(host)
}

/** A test of canonical hosts against a CIDR range, or undefined if the text is not one. */
export function compileRange(cidr: string): ((host: string) => boolean) | undefined {
  if (!ipaddr.IPv4.isValidCIDRFourPartDecimal(cidr) && !ipaddr.IPv6.isValidCIDR(cidr)) return undefined
  const [network, bits] = ipaddr.parseCIDR(cidr)
  const mapped = network instanceof ipaddr.IPv6 && network.isIPv4MappedAddress() && bits >= 96
  const [base, length] = mapped ? [network.toIPv4Address(), bits - 96] : [network, bits]
  return (host: string): boolean => {
    const address = isAddress(host) ? ipaddr.parse(host) : undefined
    return address?.kind() === base.kind() && address.match(base, length)
  }
}
