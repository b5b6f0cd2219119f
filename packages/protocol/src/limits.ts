const KIB = 1024
const MIB = 1024 * KIB

/** Every limit that a caller can meet. Past one, the answer is a prompt refusal that names it. */
export const LIMITS = {
  /** Bytes in one hook or API body. Twice the largest result, because JSON escapes make text grow. */
  bodyBytes: 17 * MIB,
  /** Bytes in one tool result. */
  resultBytes: 8 * MIB,
  /** Levels of JSON nesting in one body. */
  jsonDepth: 64,
  /** Arguments and list elements in one tool call. */
  argumentValues: 10_000,
  /** Characters in a tenant, agent or run id. */
  idLength: 128,
  /** Characters in a call id, event id, tool name or other name. */
  nameLength: 256,
  /** Hooks of one tenant that one replica works on at once. */
  tenantInFlight: 1024,
  /** Bytes of one tenant's hook bodies that one replica holds at once. */
  tenantBytesInFlight: 64 * MIB,
  /** Milliseconds that a client waits for a verdict, unless told otherwise. */
  deadlineMs: 10_000,
  /** Calls of one run that wait for a person at once. */
  openApprovals: 100,
  /** Milliseconds that one request may wait on an approval's status. */
  approvalWaitMs: 5000,
  /** Seconds that a grant may last. */
  grantSeconds: 86_400,
  /** Seconds for which a permit is good. */
  permitSeconds: 60,
  /** Calls that one grant may cover. */
  grantUses: 1000,
  /** Items in one page of a list. */
  pageItems: 500,
  /** Characters in a source, a destination or another target of a containment. */
  targetLength: 2048,
  /** Characters in a note or a reason that a person writes. */
  remarkLength: 10_000,
  /** Distinct signals that one incident keeps. The rest are still in the ledger. */
  incidentSignals: 100,
  /** Links that one recall follows. */
  recallLinks: 20_000,
  /** Effects in one lineage listing or one receipt. */
  listedEffects: 10_000,
  /** Webhooks of one tenant. */
  webhooks: 20,
  /** Parts in one request to a model. */
  contextParts: 20_000,
  /** Handles for one result, past which it is concealed whole, and for one reader. */
  handles: 2000,
  /** Characters of JSON in the schema of a reader's answer. */
  readerSchemaLength: 32 * KIB,
  /** Characters of JSON in a reader's answer. */
  readerAnswerLength: 256 * KIB,
  /** Runs that a fork or a reader derives from. */
  forkDepth: 256,
  /** Memories offered at one checkpoint. */
  checkpointMemories: 50,
  /** Milliseconds that a classifier's endpoint gets, unless told otherwise. */
  classifierMs: 2000,
  /** Tools of one MCP server. */
  serverTools: 1000,
  /** Characters in one pinned definition. */
  definitionLength: 256 * KIB,
  /** Pinned and held definitions of one tenant. */
  tenantPins: 20_000,
  /** Seconds that a token is good for, its renewals included. */
  tokenSeconds: 30 * 86_400,
  /** Seconds for which a one-time link to the console, or a sign-in under way, is good. */
  consoleLinkSeconds: 600,
  /** Seconds that a console session lasts. */
  sessionSeconds: 8 * 3600,
  /** Consumers that one tenant has on the event stream. */
  tenantConsumers: 64,
  /** Characters in one memory, or in a query for memories. */
  memoryLength: 64 * KIB,
  /** Seconds that a memory with an expiry can be kept. */
  memorySeconds: 36_500 * 86_400,
  /** Memories in one recall. */
  recalledMemories: 100,
} as const
