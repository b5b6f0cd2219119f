import ledger from './0001-ledger.sql?raw'
import controls from './0002-controls.sql?raw'
import approvals from './0003-approvals.sql?raw'
import definitions from './0004-definitions.sql?raw'
import memory from './0005-memory.sql?raw'
import concealed from './0006-concealed.sql?raw'
import incidents from './0007-incidents.sql?raw'
import audit from './0008-audit.sql?raw'
import sessions from './0009-sessions.sql?raw'
import functions from './0010-functions.sql?raw'
import search from './0011-search.sql?raw'
import encrypted from './0012-private.sql?raw'
import published from './0013-published.sql?raw'

/** Applied in this order. A released migration is never edited. */
export const MIGRATIONS: Record<string, string> = {
  '0001-ledger': ledger,
  '0002-controls': controls,
  '0003-approvals': approvals,
  '0004-definitions': definitions,
  '0005-memory': memory,
  '0006-concealed': concealed,
  '0007-incidents': incidents,
  '0008-audit': audit,
  '0009-sessions': sessions,
  '0010-functions': functions,
  '0011-search': search,
  '0012-private': encrypted,
  '0013-published': published,
}
