/** Why a coding agent's call was denied or held. */
export const WORKSPACE_REASONS = {
  unknown_command: 'There is no sandbox, and the policy does not list this command with these flags.',
  dynamic_command: 'The command holds a variable, a glob or a substitution. Written out in full, it can be judged.',
  outside_workspace: 'A path is outside the workspace, and came from neither the user nor the host.',
  credential_file: 'The file may hold credentials.',
  read_only_file: 'An agent may never write this file.',
  edited_code: "Outside the sandbox, this may run the project's code, which the agent may have changed.",
  leaves_sandbox: 'The command would run outside the sandbox.',
  widens_sandbox: 'The command asks to open a host or a folder to the sandbox for the rest of the run.',
} as const
