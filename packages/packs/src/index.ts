import egress from './egress.yaml?raw'

/** The shipped packs of tool contracts, as YAML, by the name that a policy's `use` gives. */
export const PACKS: Record<string, string> = {
  egress,
}
