/** How to start a confined program. `files` are open descriptors, which it gets from number 3 on. */
export interface Launch {
  program: string
  args: string[]
  env: Record<string, string>
  files: number[]
}

export interface Command {
  argv: string[]
  cwd: string
  env: Record<string, string>
  /** Its temporary folder. */
  tmp: string
  /** Holds the files that are made for this one command. */
  scratch: string
  /** The process whose network and process table the commands of a session share. */
  holder?: number
}
