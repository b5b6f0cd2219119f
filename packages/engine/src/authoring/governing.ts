import type { ReasonCode } from '@cordon/protocol'

interface Hold {
  code: ReasonCode
  tool?: string
  argument?: string
  rule?: string
}

/** By reason, the keys that decide it. `TOOL` is the tool's contract, and `ARG` the argument in it. */
const KEYS: [keys: string, codes: string][] = [
  ['TOOL', 'unknown_tool'],
  ['ARG', 'unknown_argument ambiguous_argument unreadable_argument'],
  ['known, or ARG.from', 'ungrounded unvetted_recipient'],
  ['known', 'ungrounded_link outside_workspace'],
  ['grants, or TOOL.requestedBy', 'not_requested paste_suspected'],
  ['grants, or TOOL.repeatable', 'already_done'],
  ['known, or reads under grants', 'private_data'],
  ['ARG.cap, or grants', 'ungrounded_amount'],
  ['ARG.grounded', 'ungrounded_content'],
  ['ARG.export', 'personal_data'],
  ['ARG.bound', 'bound_argument cross_tenant'],
  ['ARG.of', 'outside_scope'],
  ['ARG.schema, or TOOL.schema', 'invalid_arguments'],
  ['forbidden, known, or ARG.allow', 'forbidden_destination'],
  ['TOOL.private', 'missing_destination'],
  ["TOOL.approval, or a profile's strictness", 'approval_required'],
  ['TOOL.sandbox, or sandbox', 'sandbox_required'],
  ['result.readers of what was read', 'outside_audience'],
  ['result.data of what was read', 'restricted_data'],
  ['result.restricted of what was read', 'restricted_value'],
  ['result.forbiddenSinks of what was read', 'forbidden_sink'],
  ["a profile's tools", 'tool_not_allowed'],
  ['rules.RULE', 'rule_matched rule_error out_of_order'],
  ['budgets.RULE', 'budget_exceeded'],
  ['notSecrets', 'secret_in_arguments'],
  ['secrets', 'secret_reference'],
  ['canaries', 'canary_in_arguments'],
  ['askOnFirstAccess', 'first_access'],
  ['instructionFiles', 'instruction_file'],
  ['credentialFiles', 'credential_file'],
  ['readOnlyFiles', 'read_only_file'],
  ['commands', 'unknown_command dynamic_command edited_code'],
  ['outsideCommands', 'leaves_sandbox'],
  ['known', 'widens_sandbox'],
  ['none: see `cordon pins`', 'tool_unpinned'],
  ['none', 'masked_value protected_path scan_incomplete duplicate_call injection_suspected too_large'],
]
const BY_CODE = new Map(KEYS.flatMap(([keys, codes]) => codes.split(' ').map((code) => [code, keys])))

/** Where in the policy a reason to hold a call is decided. Nothing, for a reason that only tells of an approval. */
export function governingKey({ code, tool = '', argument = '', rule = '' }: Hold): string | undefined {
  const parts: Record<string, string> = { TOOL: `tools.${tool}`, ARG: `tools.${tool}.args.${argument}`, RULE: rule }
  return BY_CODE.get(code)?.replace(/TOOL|ARG|RULE/g, (part) => parts[part] as string)
}
