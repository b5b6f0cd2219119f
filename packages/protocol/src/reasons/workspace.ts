/** Why a coding agent's call was denied or held. */
export const WORKSPACE_REASONS = {
  unknown_command: 'The policy does not list this command with these flags.',
  dynamic_command: 'The command holds a variable, a glob or a substitution. Written out in full, it can be judged.',
  outside_workspace: 'A path is outside the workspace, and came from neither the user nor the host.',
  credential_file: 'The file may hold credentials.',
  read_only_file: 'An agent may never write this file.',
  edited_code: 'This runs code that the agent edited after it had read content from outside the project.',
} as const
