import { matches, type Span } from '../span.ts'
import { isDefaultLogin, isExample } from './examples.ts'

const URL_LOGIN = /:\/\/([^\s:/@?#"<>]{0,256}):([^\s/?#"<>]{1,256})@(\[[\da-f:]+\]|[\w.-]{1,255})/gi
const PASSWORD_KEY = /(?<![\w.-])(?:password|pwd)=/gi
const HOST_KEY = 'server|data source|host|hostname|address|addr|dsn'
const USER_KEY = 'user id|userid|uid|user|username'
/** How far the other settings of a connection string may stand from its password. */
const REACH = 300

interface Syntax {
  /** What must stand before the password's key, and what its value looks like. The last group to match is the value. */
  before: RegExp
  value: RegExp
  host: RegExp
  user: RegExp
}

const SYNTAXES: Syntax[] = [
  // ADO.NET, ODBC and JDBC for SQL Server: `Server=db;User ID=svc;Password=...;`
  {
    before: /(?:^|[;"'`=:]\s?|\n)$/,
    value: /"([^"\n]{1,256})"|'([^'\n]{1,256})'|\{([^}\n]{1,256})\}(?<!\{\w+\})|([^;\s"'`]{1,256})/y,
    host: new RegExp(
      String.raw`(?:\b(?:${HOST_KEY})=(?:tcp:)?|jdbc:\w+://)([^;,:\\\s"']+)[^;\s"']*(?:;|["'\s]|$)(?<=;|;[^;]{1,300})`,
      'i',
    ),
    user: new RegExp(String.raw`\b(?:${USER_KEY})=([^;\s"']+)`, 'i'),
  },
  // The query of a database's URL: `jdbc:postgresql://db/shop?user=svc&password=...`
  {
    before: /:\/\/[^\s"']*(?:[?&]|&amp;)$/,
    value: /([^&\s"'`<>#]{1,256})/y,
    host: /:\/\/(?:[^\s/@]*@)?([\w.-]+)/,
    user: new RegExp(String.raw`[?&;](?:${USER_KEY})=([^&\s"']+)`, 'i'),
  },
  // libpq: `host=db user=svc password=...`
  {
    before: /\b\w+=[^\s,]+ $/,
    value: /'([^'\n]{1,256})'|([^\s"'`]{1,256})/y,
    host: /\bhost(?:addr)?=([\w.-]+)(?:["'\s]|$)/,
    user: /\buser=([\w.-]+)/,
  },
]

/** Finds the passwords in URLs and in connection strings. */
export function findPasswords(text: string): Span[] {
  const found: Span[] = []
  for (const match of text.includes('@') ? matches(text, URL_LOGIN) : []) {
    const [, user = '', password = '', host = ''] = match
    const start = match.index + user.length + 4
    if (isReal(user, password, host)) found.push({ type: 'url-password', start, end: start + password.length })
  }
  for (const key of text.includes('=') ? matches(text, PASSWORD_KEY) : []) {
    const span = connectionPassword(text, key.index, key.index + key[0].length)
    if (span) found.push(span)
  }
  return found
}

function connectionPassword(text: string, keyStart: number, from: number): Span | undefined {
  const lead = text.slice(Math.max(0, keyStart - REACH), keyStart)
  const before = lead.slice(lead.lastIndexOf('\n') + 1)
  for (const syntax of SYNTAXES) {
    syntax.value.lastIndex = from
    const match = syntax.before.test(before) ? syntax.value.exec(text) : null
    const password = match?.findLast((group) => group !== undefined)
    if (!match || !password) continue
    const end = from + match[0].length
    const settings = before + (text.slice(end, end + REACH).split('\n', 1)[0] as string)
    const host = syntax.host.exec(settings)?.[1]
    if (host === undefined) continue
    const start = from + (match[0].length - password.length) / 2
    const user = syntax.user.exec(settings)?.[1] ?? ''
    return isReal(user, password, host)
      ? { type: 'connection-password', start, end: start + password.length }
      : undefined
  }
  return undefined
}

function isReal(user: string, password: string, host: string): boolean {
  return !isExample(password) && !isDefaultLogin(user, password, host)
}
