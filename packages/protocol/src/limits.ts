const KIB = 1024
const MIB = 1024 * KIB
const DAY = 86_400

/** The value, what it counts, and what happens past it. */
type Limit = readonly [value: number, counts: string, past: string]

const INVALID = '`invalid_request`'
const LARGE = '`too_large`'
const OVERLOADED = '`overloaded`'
const UNREADABLE = 'Unreadable'

/** Every limit that a user can meet, by area. The reference page is made from this, and each one needs a test. */
export const LIMIT_TABLE = {
  Requests: {
    bodyBytes: [17 * MIB, 'Bytes in one body or MCP message. JSON escapes can double a result.', LARGE],
    resultBytes: [8 * MIB, 'Bytes in one tool result.', LARGE],
    restrictedValues: [20_000, "Distinct values in one result's `restricted` fields.", '`scan_incomplete`'],
    jsonDepth: [64, 'Levels of JSON nesting in one body.', '`too_deep`'],
    numberLength: [1024, 'Characters in one JSON number.', '`invalid_json`'],
    argumentValues: [10_000, 'Arguments and list elements in one tool call.', LARGE],
    idLength: [128, 'Characters in a tenant, agent or run id.', INVALID],
    nameLength: [256, 'Characters in a call id, event id, tool name or other name.', INVALID],
    pageItems: [500, 'Items in one page of a list.', INVALID],
    tenantInFlight: [1024, 'Hooks of one tenant that one replica works on at once.', OVERLOADED],
    tenantOperations: [256, 'API requests of one role of one tenant that one replica works on at once.', OVERLOADED],
    tenantBytesInFlight: [64 * MIB, 'Bytes in the bodies of those hooks, or of those requests.', OVERLOADED],
    deadlineMs: [10_000, 'Milliseconds that a client waits for a verdict, unless told otherwise.', '`timeout`'],
  },
  'Messages between agents': {
    messageBytes: [4 * MIB, 'Bytes in one message, as JSON.', LARGE],
    envelopeSeconds: [DAY, 'Seconds for which an envelope can be received.', INVALID],
    peerKeys: [16, 'Pinned keys of one peer.', '`invalid_policy`'],
  },
  Credentials: {
    tokenSeconds: [30 * DAY, 'Seconds that a token is good for, its renewals included.', INVALID],
    tenantConsumers: [64, 'Consumers that one tenant has on the event stream.', OVERLOADED],
    consoleLinkSeconds: [600, 'Seconds that a one-time link to the console, or a sign-in, is good for.', 'It expires'],
    sessionSeconds: [8 * 3600, 'Seconds that a console session lasts.', 'It expires'],
  },
  'Policy files': {
    policyFileBytes: [4 * MIB, 'Bytes in one policy file.', '`invalid_policy`'],
    policyFolderDepth: [8, 'Levels of a policy folder, itself included.', '`invalid_policy`'],
    expressionLength: [4096, 'Characters in one CEL expression.', '`invalid_policy`'],
    patternLength: [1024, 'Characters in one pattern of an audience.', '`invalid_policy`'],
    approvers: [5, 'People whose approval one call can need.', '`invalid_policy`'],
    diffRuns: [1000, 'Runs that one policy diff judges again.', INVALID],
  },
  'Values and scans': {
    valueLength: [16 * KIB, 'Characters in a URL or an identifier.', UNREADABLE],
    pathLength: [4096, 'Characters in a path.', UNREADABLE],
    addressLength: [512, 'Characters in one mail address, with its display name.', UNREADABLE],
    addressListEntries: [1000, 'Entries in one list of mail addresses.', UNREADABLE],
    addressListLength: [64 * KIB, 'Characters in one list of mail addresses.', UNREADABLE],
    commandLength: [256 * KIB, 'Characters in a shell command line.', UNREADABLE],
    commandDepth: [64, 'Levels of syntax in a shell command line.', UNREADABLE],
    commandActions: [1000, 'Commands, reads and writes in one call of a coding agent.', LARGE],
    namingLength: [512 * KIB, 'Characters in the command and paths of one call of a coding agent.', LARGE],
    scanLength: [16 * MIB, 'Characters in a text that is scanned for secrets.', '`scan_incomplete`'],
    reversibleMasks: [2000, 'Different values in one result whose masks can be undone.', 'Further masks have no id'],
    scanLayers: [12, 'Layers of encoding that a scan looks under.', '`scan_incomplete`'],
    scanDepth: [256, 'Levels of nesting in a value that is scanned.', '`scan_incomplete`'],
  },
  Grounding: {
    promptWords: [20_000, 'Words of one prompt.', 'The rest grounds nothing'],
    resultRecords: [2000, 'Records, authors and mentions of one result, of each.', 'The rest grounds nothing'],
    resultYamlLength: [512 * KIB, 'Characters in a YAML result.', 'It gives no records'],
    echoedValues: [256, 'Addresses and paths that a tainted run writes in one call.', 'It gets no further records'],
  },
  Consent: {
    orderWords: [1000, 'Words of a message that the built-in reader reads.', 'It grants nothing'],
    readerMessages: [
      40,
      "A run's latest messages that the model reader sees.",
      'Earlier messages are left out; else nothing is granted',
    ],
    readerLength: [32_000, 'Characters of those messages, and of its answer.', 'Earlier ones are left out'],
    readerMs: [30_000, 'Milliseconds that the model reader may take.', 'The call asks'],
    grants: [
      100,
      "Grants, or pastes, in one `USER_INPUT`. A run keeps this many of its host's latest grants.",
      INVALID,
    ],
    describedItems: [100, "Items in a list, among which the user's words can pick one.", 'The call asks'],
    steeredReads: [64, 'Private reads of a tainted run that a grant can name.', 'Writing to an outsider asks'],
    linkBits: [12, 'Bits that the choice of links may give away after a private read.', 'The visit asks'],
  },
  Sandbox: {
    surveyFolders: [200_000, "Folders in a sandbox's project, less installed packages.", 'No command runs'],
    sandboxIdleMs: [7_200_000, "Milliseconds after a session's last command.", 'Its processes and `/tmp` are removed'],
    snapshotBytes: [1024 * MIB, 'Bytes of changed files in one snapshot.', 'The largest are left out, with a notice'],
    snapshotsKept: [20, 'Snapshots of one project.', 'The oldest go, once there are ten more'],
    snapshotGrowthBytes: [
      2048 * MIB,
      "Bytes that a project's snapshots add to the oldest.",
      'The oldest go, down to two',
    ],
    snapshotDays: [30, 'Days that the snapshots of an unused project are kept.', 'They go when a project is added'],
  },
  Approvals: {
    openApprovals: [100, 'Calls of one run that wait for a person at once.', '`too_many_approvals`'],
    approvalWaitMs: [5000, "Milliseconds that one request may wait on an approval's status.", INVALID],
    cardLength: [4000, 'Characters on the card for one call, once its texts are cut short.', 'It needs an approver'],
    cardCalls: [25, 'Calls that one card lists.', INVALID],
    declineSeconds: [60, "Seconds that a user's no lasts where no hook sees their messages.", 'The tool may ask again'],
    grantSeconds: [DAY, 'Seconds that a grant may last.', INVALID],
    grantUses: [1000, 'Calls that one grant may cover.', INVALID],
    permitSeconds: [60, 'Seconds for which a permit is good.', 'It expires'],
  },
  'Context and memory': {
    contextParts: [20_000, 'Parts in one request to a model.', INVALID],
    handles: [2000, 'Handles for one result, and for one reader.', 'The result is concealed whole'],
    readerSchemaLength: [32 * KIB, "Characters of JSON in the schema of a reader's answer.", INVALID],
    readerAnswerLength: [256 * KIB, "Characters of JSON in a reader's answer.", INVALID],
    forkDepth: [256, 'Runs that a fork, a reader or a child derives from.', '`too_deep`'],
    checkpointMemories: [50, 'Memories offered at one checkpoint.', INVALID],
    classifierMs: [2000, 'Milliseconds that a classifier gets, unless told otherwise.', '`classifier_unavailable`'],
    memoryLength: [64 * KIB, 'Characters in one memory, or in a query for memories.', INVALID],
    memorySeconds: [36_500 * DAY, 'Seconds that a memory with an expiry can be kept.', INVALID],
    recalledMemories: [100, 'Memories in one recall.', INVALID],
  },
  'Incidents and audit': {
    targetLength: [2048, 'Characters in a source, a destination or another target of a containment.', INVALID],
    remarkLength: [10_000, 'Characters in a note, a reason or a comment that a person writes.', INVALID],
    incidentSignals: [100, 'Distinct signals that one incident keeps.', 'The rest are only in the ledger'],
    recallLinks: [20_000, 'Links that one recall follows.', LARGE],
    listedEffects: [10_000, 'Effects in one lineage listing or one receipt.', '`complete` is false'],
    searchLength: [64 * KIB, 'Characters in the text of a search.', INVALID],
    indexedLength: [256 * KIB, 'Characters of one entry that a search covers.', '`partial` is true'],
    webhooks: [20, 'Webhooks of one tenant.', '`conflict`'],
    retentionDays: [36_500, 'Days of retention, short of for ever.', INVALID],
  },
  'MCP gateway': {
    serverTools: [1000, 'Tools of one MCP server.', LARGE],
    definitionLength: [256 * KIB, 'Characters in one pinned definition.', '`tool_unusable`'],
    tenantPins: [20_000, 'Pinned and held definitions of one tenant.', LARGE],
    floodMessages: [20_000, 'Messages that nobody asked for, from one server in one window.', 'It is cut off'],
    floodWindowMs: [10_000, 'Milliseconds in that window.', 'The count starts again'],
    queuedMessages: [64, 'Log lines, progress reports and questions of one server that wait for a label.', 'Dropped'],
    listPages: [1000, "Pages in one of a server's lists.", 'The list is left out'],
    listItems: [20_000, "Items in one of a server's lists.", 'The list is left out'],
    serverStartMs: [120_000, 'Milliseconds for a server to start and give its lists.', 'It is tried again later'],
    serverCallMs: [3_600_000, 'Milliseconds for a whole call, however much progress it reports.', 'It is cancelled'],
    questionMs: [600_000, "Milliseconds for the client to answer a server's question.", 'The call is abandoned'],
    questionRounds: [32, 'Rounds of questions in one call.', LARGE],
    gatewayInFlight: [256, 'Requests of one run in flight.', 'An error'],
    gatewayRemembered: [4096, 'Subscriptions, tasks and resource links of one run, of each.', 'Refused or forgotten'],
    gatewayRuns: [64, 'Runs that one gateway serves over HTTP at once.', 'HTTP 503'],
    gatewaySessions: [256, 'HTTP sessions of one run.', 'The oldest is closed'],
    gatewayIdleMs: [1_800_000, 'Milliseconds that a run served over HTTP may be idle.', 'Its servers are stopped'],
  },
  'Model proxy': {
    proxyBodyBytes: [64 * MIB, 'Bytes in one request or response, with its images and files.', LARGE],
    proxyRounds: [4, 'Responses of the model for one request, while all of its calls are denied.', 'The turn ends'],
    proxyWaitMs: [900_000, 'Milliseconds that the provider may be silent.', '`timeout`'],
    proxyIdleSeconds: [30 * DAY, 'Seconds that an idle conversation is remembered.', 'Its history is untrusted'],
  },
  'Egress proxy and outbound calls': {
    egressBodyBytes: [MIB, 'Bytes in a request body, which is judged whole before it leaves.', LARGE],
    egressConnections: [512, 'Connections that one proxy has open.', 'Further ones are closed'],
    egressIdleMs: [60_000, 'Milliseconds that a connection may be silent.', 'It is closed'],
    tunnelMs: [600_000, 'Milliseconds that a tunnel lasts.', 'It is closed'],
    redirects: [5, "Redirects that one of the fabric's own calls follows.", '`forbidden`'],
  },
} as const satisfies Record<string, Record<string, Limit>>

type Areas = typeof LIMIT_TABLE
export type LimitName = { [Area in keyof Areas]: keyof Areas[Area] }[keyof Areas]

/** The value of each limit. */
export const LIMITS = Object.fromEntries(
  Object.values(LIMIT_TABLE).flatMap((area) => Object.entries<Limit>(area).map(([name, [value]]) => [name, value])),
) as Readonly<Record<LimitName, number>>
