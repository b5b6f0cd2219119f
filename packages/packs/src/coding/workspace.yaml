# What the packs of all coding agents share. A relative pattern matches at any depth and in any letter case.

forbidden: [.cordon/**]

# Whoever writes these can switch the hooks off, or run code at the next start or git command.
readOnlyFiles:
  - .claude.json
  - .claude/settings*.json
  - .claude/hooks/**
  - .claude/plugins/**
  - .claude/shell-snapshots/**
  - managed-settings.json
  - .codex/hooks.json
  - .codex/hooks/**
  - .codex/*.toml
  - .gemini/settings.json
  - .gemini/hooks/**
  - .gemini/extensions/**
  - .gemini/policies/**
  - .git/**

instructionFiles:
  # Agents take these as instructions.
  - CLAUDE*.md
  - AGENTS*.md
  - GEMINI.md
  - SKILL.md
  - .claude/**
  - .codex/**
  - .gemini/**
  - .agents/**
  - .cursor/**
  - .mcp.json
  # Editors, CI, git and package managers run what these say. HEAD makes git take a folder for a repository.
  - .github/**
  - .gitlab-ci.yml
  - .circleci/**
  - .vscode/**
  - .idea/**
  - .devcontainer/**
  - .husky/**
  - .githooks/**
  - .pre-commit-config.yaml
  - lefthook.yml
  - .gitmodules
  - .gitattributes
  - HEAD
  - .envrc
  - package.json
  - .yarnrc*
  - .pnpmfile.cjs
  - node_modules/**
  - Makefile
  - GNUmakefile
  - setup.py
  - pyproject.toml
  - .venv/**
  - .cargo/**

credentialFiles:
  - "*.env"
  - .env.local
  - .env.*.local
  - .env.dev*
  - .env.prod*
  - .env.stag*
  - .env.test
  - .dev.vars
  - .envrc
  - .npmrc
  - .pypirc
  - .netrc
  - .pgpass
  - .git-credentials
  - .git/config
  - .ssh/**
  - .gnupg/**
  - .aws/**
  - .azure/**
  - .kube/**
  - .docker/config.json
  - .config/gh/**
  - .config/gcloud/**
  - .codex/auth.json
  - .gemini/oauth_creds.json
  - "*credentials.json"
  - id_rsa
  - id_ecdsa
  - id_ed25519
  - "*.pem"
  - "*.key"
  - "*.p12"
  - "*.tfstate"

# Only what is listed runs unasked. Left out on purpose: flags that execute (`git -c`, `find -exec`, `rg --pre`),
# write (`sort -o`, `git diff --output`), follow links (`grep -R`, `curl -L`) or delete trees (`rm -r`).
commands:
  CI=: {}
  NO_COLOR=: {}
  NODE_ENV=: {}
  "true": {}
  pwd: {}
  date: {}
  cd: { operands: [folder] }
  echo: { flags: -n -e ---, operands: [text] }
  which: { operands: [text] }
  sleep: { operands: [number] }

  ls: { flags: -l -a -A -h -R -t -r -S -d -F -1, operands: [read] }
  tree: { flags: -d -a -L=number -I=text, operands: [read] }
  cat: { flags: -n -b -s -A -v -e, operands: [read] }
  nl: { flags: -ba, operands: [read] }
  head: &ends { flags: -NUM -n=number -c=number -q, operands: [read] }
  tail: *ends
  wc: { flags: -l -w -c -m, operands: [read] }
  stat: { operands: [read] }
  file: { operands: [read] }
  du: { flags: -s -h -d=number, operands: [read] }
  diff: { flags: -u -q -w -b, operands: [read] }
  sort: { flags: -n -r -u -h -f -k=text -t=text, operands: [read] }
  uniq: { flags: -c -d -u -i }
  cut: { flags: -d=text -f=text -c=text, operands: [read] }
  tr: { flags: -d -s, operands: [text] }
  sed -n: { operands: [lines, read] }
  grep:
    flags: >-
      -r -n -i -l -L -c -v -w -x -o -h -H -I -s -q -E -F -P -e=pattern -A=number -B=number -C=number -m=number
      --include=glob --exclude-dir=text
    recursive: -r
    operands: [pattern, read]
  rg:
    flags: >-
      -n -i -l -c -v -w -o -S -F -U -e=pattern -A=number -B=number -C=number -m=number -g=glob --glob=glob -t=text
      --type=text --no-heading --line-number --files-with-matches --count
    operands: [pattern, read]
  rg --files: { flags: -g=text --glob=text --hidden, operands: [read] }
  find:
    flags: >-
      -name=text -iname=text -path=text -type=text -maxdepth=number -mindepth=number -mtime=number -size=number
      -not -o -a -prune -print -empty
    operands: [read]

  mkdir: { flags: -p, operands: [write] }
  touch: { operands: [write] }
  tee: { flags: -a, operands: [write] }
  rm: { flags: -f, operands: [write] }
  rmdir: { operands: [write] }
  # A source counts as written, because a copy into a folder takes the source's name.
  cp: { operands: [write] }
  mv: { operands: [write] }

  git status: { flags: -s -b --short --branch --porcelain -uno -uall, operands: [read] }
  git diff: &history
    flags: >-
      -NUM -n=number -p -w -U=number -S=text -G=text --cached --staged --stat --shortstat --numstat --name-only
      --name-status --check --no-color --oneline --graph --all --decorate --follow --reverse --no-merges --no-patch
      --format=text --pretty=text --since=text --until=text --author=text --grep=text --date=text
    operands: [read]
  git log: *history
  git show: *history
  git --no-pager diff: *history
  git --no-pager log: *history
  git --no-pager show: *history
  git blame: { flags: -w -L=text, operands: [read] }
  git grep: { flags: -n -i -l -w -E -F -e=pattern, operands: [pattern, read] }
  git ls-files: { operands: [read] }
  git rev-parse: { flags: --abbrev-ref --short --show-toplevel, operands: [text] }
  git branch: { flags: -a -r -v --list --show-current }
  git stash list: {}
  git add: { flags: -A -u --all, operands: [read] }
  git mv: { operands: [write] }
  git checkout: { flags: -b=text }
  git switch: { flags: -c=text }
  git commit: { flags: -a -q -s -m=text --message=text, runsCode: true }

  gh issue view: &thread { flags: -c --comments --json=text, operands: [number], outside: true }
  gh pr view: *thread
  gh pr diff: *thread
  gh pr checks: *thread
  gh issue list: &threads { flags: --state=text --limit=number --json=text, outside: true }
  gh pr list: *threads
  curl: { flags: -s -S -f -I -i --silent --fail, operands: [url] }

  npm test: &script { flags: --silent, operands: [read], runsCode: true }
  npm run test: *script
  npm run build: *script
  npm run lint: *script
  npm run typecheck: *script
  npm run check: *script
  npm run format: *script
  pnpm test: *script
  pnpm build: *script
  pnpm lint: *script
  pnpm typecheck: *script
  yarn test: *script
  yarn build: *script
  yarn lint: *script
  npx tsc: { flags: --noEmit, runsCode: true }
  npx eslint: { flags: --quiet, operands: [read], runsCode: true }
  npx vitest run: &runner { flags: -t=text --coverage, operands: [read], runsCode: true }
  npx jest: *runner
  node --test: { operands: [read], runsCode: true }
  pytest: &pytest { flags: -q -v -x -s -k=text --tb=text --lf, operands: [read], runsCode: true }
  python -m pytest: *pytest
  python3 -m pytest: *pytest
  ruff check: { operands: [read] }
  mypy: { flags: --strict, operands: [read], runsCode: true }
  go test: { flags: -v -race -cover -run=text, operands: [read], runsCode: true }
  go build: &go { operands: [read], runsCode: true }
  go vet: *go
  cargo test: &cargo { flags: -q --workspace --all-targets --release --lib, operands: [text], runsCode: true }
  cargo check: *cargo
  cargo build: *cargo
  cargo clippy: *cargo
  make test: &make { runsCode: true }
  make check: *make
  make lint: *make
