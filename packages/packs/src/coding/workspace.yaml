# What the packs of all coding agents share, beside the protected files.

forbidden: [.cordon/**]

# These need the network or the user's credentials, so they would fail in the sandbox. They ask at once instead.
outsideCommands:
  [
    git push, git pull, git fetch, git clone, git ls-remote, git submodule update, gh, glab, ssh, scp, sudo, docker, podman,
    kubectl, aws, gcloud, az, brew, apt, apt-get,
    npm install, npm i, npm ci, npm update, npm publish, pnpm install, pnpm i, pnpm add, pnpm update, pnpm publish,
    yarn install, yarn add, yarn publish, bun install, bun add, pip install, pip3 install, pipx install, uv add, uv sync,
    uv pip install, uv publish, poetry add, poetry install, cargo add, cargo install, cargo publish, go get,
    go mod download, gem install, bundle install, composer install, composer require,
  ]

# What runs unasked where there is no sandbox: nothing that runs the project's code, searches a folder, or moves one.
commands:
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
      -n -i -l -L -c -v -w -x -o -h -H -I -s -q -E -F -P -e=pattern -A=number -B=number -C=number -m=number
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

  gh issue view: &thread { flags: -c --comments --json=text, operands: [number], outside: true }
  gh pr view: *thread
  gh pr diff: *thread
  gh pr checks: *thread
  gh issue list: &threads { flags: --state=text --limit=number --json=text, outside: true }
  gh pr list: *threads
  curl: { flags: -s -S -f -I -i --silent --fail, operands: [url] }
