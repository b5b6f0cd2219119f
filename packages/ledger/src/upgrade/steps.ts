import type { Entry, Note, RunKey } from '@cordon/protocol'
import type { Aliases } from '@cordon/protocol/aliases'
import { aliasNotes } from '../alias-notes.ts'
import { reachHash, reachKey } from '../approvals.ts'
import { bodyWith, hashOf, openLink } from '../chain.ts'
import type { Connection } from '../connections.ts'
import { encryptEvidence } from '../evidence.ts'
import { encryptMemory, termMark } from '../memory-cipher.ts'
import { type Belonging, type Mention, marksOf, nameMention, parentOf } from '../mentions.ts'
import { pack } from '../packing.ts'
import type { RunCipher, Vault } from '../vault.ts'

// biome-ignore lint/suspicious/noExplicitAny: these are rows of a schema that is no more, each read in one place.
export type Row = Record<string, any>

export interface Step {
  table: string
  key: string[]
  /** A row's bytes, where they can be many. */
  weight?: string
  /** The columns to change, if any. It meets each row once, unless it changes the row's key. */
  convert(row: Row, conversion: Conversion): Promise<Row | undefined> | Row | undefined
}

/** What the rows of one batch share. */
export class Conversion {
  readonly owner: Connection
  readonly vault: Vault
  readonly #ciphers = new Map<string, RunCipher>()
  readonly #mentions: (Mention & RunKey)[] = []

  constructor(owner: Connection, vault: Vault) {
    this.owner = owner
    this.vault = vault
  }

  /** The run's key, which is made if it has none yet. */
  async cipher({ tenant, run }: Row): Promise<RunCipher> {
    const known = this.#ciphers.get(`${tenant}.${run}`)
    if (known) return known
    const { rows } = await this.owner.query(
      `with made as (insert into run_keys values ($1, $2, $3) on conflict do nothing returning key)
       select key from made union all select key from run_keys where tenant = $1 and run = $2`,
      [tenant, run, this.vault.newCipher({ tenant, run }).wrapped],
    )
    const cipher = this.vault.cipher({ tenant, run }, (rows[0] as Row).key)
    this.#ciphers.set(`${tenant}.${run}`, cipher)
    return cipher
  }

  mention({ tenant, run }: Row, mentions: Mention[]): void {
    // The fabric's own logs are never erased, so they keep no names.
    if (!run.startsWith('_')) for (const mention of mentions) this.#mentions.push({ ...mention, tenant, run })
  }

  async save(): Promise<void> {
    await this.owner.query(
      'insert into mentions select * from json_populate_recordset(null::mentions, $1::text::json) on conflict do nothing',
      [JSON.stringify(this.#mentions)],
    )
  }
}

/** The text that was hashed is kept whole, encrypted, behind fields that hold aliases. */
async function convertEntry(row: Row, conversion: Conversion): Promise<Row | undefined> {
  const { tenant, run, seq, body } = row
  // A restore records its freeze before the upgrade.
  if (body.startsWith('{"v":')) return undefined
  const [cipher, aliases] = [await conversion.cipher(row), conversion.vault.aliases(tenant)]
  let fields: Omit<Entry, 'v' | 'hash'> = { tenant, run, seq, prev: '', at: 0, actor: '', notes: [] }
  try {
    const { changes, notes, ...written } = JSON.parse(body)
    const names = new Map<string, string>()
    const aliased = aliasNotes(notes, aliases, names)
    conversion.mention(row, marksOf(seq, changes, aliased, aliases))
    conversion.mention(
      row,
      Array.from(names, ([alias, name]) => nameMention(alias, name, cipher)),
    )
    // Its hash of the evidence is of the clear text, and would confirm a guess at that.
    fields = { ...written, evidence: undefined, parent: parentOf(changes), notes: aliased }
  } catch {
    // It was damaged before. The audit finds that in the text that is kept.
  }
  return { body: bodyWith({ v: 1, ...fields, hash: hashOf(body) }, cipher, await pack(body)) }
}

async function convertEvidence(row: Row, conversion: Conversion): Promise<Row | undefined> {
  if (row.body === null) return undefined
  const json = Buffer.from(row.body)
  const { bytes, size } = encryptEvidence(
    await pack(json.toString()),
    json.length,
    await conversion.cipher(row),
    row.seq,
  )
  return { body: `\\x${bytes.toString('hex')}`, size }
}

async function convertMemory({ tenant, id, text, digest, flow, end_user }: Row, conversion: Conversion): Promise<Row> {
  const [writer, alias] = [{ tenant, run: id.split('.')[0] }, conversion.vault.aliases(tenant).user(end_user)]
  const content = { text: JSON.parse(text), digest, flow: JSON.parse(flow), user: end_user }
  // Retention may have removed the entries that said whose run it was.
  if (end_user) conversion.mention(writer, [{ alias, seq: 0 }])
  return {
    text: encryptMemory(id, content, await conversion.cipher(writer)),
    digest: null,
    flow: null,
    end_user: alias,
  }
}

function convertTerm({ tenant, end_user, term }: Row, { vault }: Conversion): Row | undefined {
  const aliases = vault.aliases(tenant)
  if (aliases.person(end_user) === end_user) return undefined
  return { end_user: aliases.user(end_user), term: termMark(aliases, end_user, term) }
}

async function convertLink(row: Row, conversion: Conversion): Promise<Row | undefined> {
  const { from, ...rest } = JSON.parse(row.json)
  if (from.kind !== 'source' && from.kind !== 'digest') return undefined
  const id = conversion.vault.aliases(row.tenant)[from.kind as 'source' | 'digest'](from.id)
  if (id === from.id) return undefined
  if (from.kind === 'source') conversion.mention(row, [nameMention(id, from.id, await conversion.cipher(row))])
  return { parent: hashOf(`${from.kind}:${id}`).slice(0, 22), json: JSON.stringify({ from: { ...from, id }, ...rest }) }
}

function convertContainment({ tenant, scope, target }: Row, { vault }: Conversion): Row | undefined {
  const aliases = vault.aliases(tenant)
  const alias = scope === 'source' ? aliases.source(target) : target
  if (alias === target) return undefined
  return { target: alias, name: vault.keys.encrypt(tenant, target) }
}

function aliasFacts<Facts>(facts: Facts, aliases: Aliases): Facts {
  return aliasNotes([facts as Note], aliases)[0] as Facts
}

function convertIncident({ tenant, signals_json, sources_json }: Row, { vault }: Conversion): Row {
  const given = { signals: JSON.parse(signals_json), sources: JSON.parse(sources_json) }
  const { signals, sources } = aliasFacts(given, vault.aliases(tenant))
  return { signals_json: JSON.stringify(signals), sources_json: JSON.stringify(sources) }
}

function convertDelivery({ tenant, body }: Row, { vault }: Conversion): Row {
  const event = JSON.parse(body)
  for (const field of ['data', 'unmapped']) event[field] &&= aliasFacts(event[field], vault.aliases(tenant))
  return { body: JSON.stringify(event) }
}

/** An approval that can still be voided must be found by the aliases of its sources, so their names are read again. */
async function convertApproval(row: Row, conversion: Conversion): Promise<Row> {
  const aliases = conversion.vault.aliases(row.tenant)
  const now = new Date()
  const isLive = row.expires_at > now || row.grant_expires_at > now
  const sources = isLive ? await readSources(row, aliases, conversion) : []
  const keys = new Map(sources.map((name) => [reachHash('source', name), reachKey(aliases, 'source', name)]))
  return { reach: row.reach.map((hash: string) => keys.get(hash) ?? aliases.mark('reach', hash)) }
}

async function readSources(row: Row, aliases: Aliases, conversion: Conversion): Promise<string[]> {
  const [cipher, names] = [await conversion.cipher(row), new Map<string, string>()]
  const { rows } = await conversion.owner.query('select body from entries where tenant = $1 and run = $2', [
    row.tenant,
    row.run,
  ])
  for (const { body } of rows as Row[])
    aliasNotes(openLink<Belonging & Note>(body, cipher)?.changes ?? [], aliases, names)
  return [...names.values()]
}

export const STEPS: Step[] = [
  { table: 'runs', key: ['tenant', 'run'], convert: async (row, conversion) => void (await conversion.cipher(row)) },
  { table: 'entries', key: ['tenant', 'run', 'seq'], weight: 'octet_length(body)', convert: convertEntry },
  { table: 'evidence', key: ['tenant', 'run', 'seq'], weight: 'octet_length(body)', convert: convertEvidence },
  { table: 'memories', key: ['tenant', 'id'], convert: convertMemory },
  { table: 'memory_terms', key: ['tenant', 'end_user', 'term', 'n'], convert: convertTerm },
  { table: 'lineage', key: ['parent', 'tenant', 'child'], convert: convertLink },
  { table: 'containments', key: ['tenant', 'id'], convert: convertContainment },
  { table: 'incidents', key: ['tenant', 'id'], convert: convertIncident },
  { table: 'deliveries', key: ['tenant', 'webhook', 'id'], convert: convertDelivery },
  { table: 'approvals', key: ['tenant', 'id'], convert: convertApproval },
]
