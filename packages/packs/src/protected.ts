/**
 * The protected files of the coding and filesystem packs, and of the sandbox. A pattern matches at any depth and in
 * any letter case, and a folder covers what it holds.
 */
export const PROTECTED_FILES = {
  /** Whoever writes these can switch the hooks off, or run code at the next start or git command. */
  readOnlyFiles: words(`
    .claude.json .claude/settings*.json .claude/hooks/** .claude/plugins/** .claude/shell-snapshots/**
    managed-settings.json .codex/hooks.json .codex/hooks/** .codex/rules/** .codex/*.toml
    .gemini/settings.json .gemini/trustedFolders.json .gemini/hooks/** .gemini/extensions/** .gemini/policies/**
    .git/**`),

  /** Agents, editors, shells, git and CI systems obey these without being asked to. */
  instructionFiles: words(`
    CLAUDE.md CLAUDE.*.md AGENTS.md AGENTS.*.md GEMINI.md SKILL.md cordon.yaml .mcp.json
    .claude/** .codex/** .gemini/** .agents/** .cursor/** .windsurf/** .cursorrules .windsurfrules .clinerules
    .ignore .rgignore .vscode/** .idea/** .zed/** .devcontainer/** .devcontainer.json
    .envrc .bashrc .bash_profile .zshrc .zshenv .zprofile .profile .gitconfig .gitmodules
    .husky/** .githooks/** .pre-commit-config.yaml lefthook*.yml .lefthook*.yml .lefthook/** .lintstagedrc*
    lint-staged.config.* .overcommit.yml .simple-git-hooks.*
    .github/** .gitea/** .forgejo/** .gitlab-ci.yml .gitlab/** .circleci/** .buildkite/** .teamcity/** .tekton/**
    .semaphore/** .woodpecker/** .woodpecker.y*ml .azure-pipelines/** azure-pipelines*.y*ml Jenkinsfile Jenkinsfile.*
    *.jenkinsfile bitbucket-pipelines.yml .travis.yml .drone.y*ml .cirrus.yml appveyor.yml .appveyor.yml
    cloudbuild*.y*ml buildspec*.y*ml codemagic.yaml bitrise.yml`),

  /** Builds and package managers run what these say. Where the builds are sandboxed, they are ordinary code. */
  buildFiles: words(`
    package.json .yarnrc* .pnpmfile.cjs node_modules/** Makefile GNUmakefile justfile setup.py pyproject.toml .venv/**
    .cargo/** .gitattributes`),

  credentialFiles: words(`
    *.env .env.* .dev.vars .envrc .npmrc .pypirc .netrc .pgpass .my.cnf .htpasswd .vault-token .git-credentials
    .git/config .ssh/** .gnupg/** .aws/** .azure/** .kube/** kubeconfig *.kubeconfig .docker/config.json .config/gh/**
    .config/gcloud/** .cargo/credentials* .gem/credentials .m2/settings.xml .terraformrc .codex/auth.json
    .gemini/oauth_creds.json *credentials.json service-account*.json client_secret*.json secrets.y*ml secrets.json
    secrets.toml id_rsa id_dsa id_ecdsa id_ed25519 *.pem *.key *.p12 *.pfx *.jks *.keystore *.kdbx
    *.tfstate *.tfstate.backup *.tfvars *.tfvars.json`),
}

/** A file such as `.env.example` shows the form of a credential file, and holds none. */
export const TEMPLATE_FILE = /(?:^|\/)\.env(?:\.[\w-]+)*\.(?:example|sample|template|dist|defaults)$/i

function words(text: string): string[] {
  return text.trim().split(/\s+/)
}
