/** How the workspace's TypeScript is bundled. Third-party packages stay where they are installed. */
export const BUNDLING = {
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  packages: 'external',
  loader: { '.sql': 'text', '.yaml': 'text' },
  logLevel: 'warning',
}
