# Publishes the image and both packages for a version tag. CONTRIBUTING.md says what it needs.
name: release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions: {}

concurrency: release

jobs:
  # It runs the dependencies' code, so it holds no right to publish.
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions: { contents: read }
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with: { persist-credentials: false }
      - uses: actions/setup-node@a0853c24544627f65ddf259abe73b1d18a591444 # v5.0.0
        with: { node-version: 24, package-manager-cache: false }
      - name: Check that the tag is the version
        run: |
          test "$GITHUB_REF_NAME" = "v$(jq -r .version package.json)"
          grep -q "^## ${GITHUB_REF_NAME#v}\$" CHANGELOG.md
      - name: Check the code
        run: npm run setup && npm run lint && npm run typecheck && npx vitest run test/deploy/release.test.ts
      - name: Install and run both packages
        run: bash -euo pipefail .ci/steps/package
      - name: Start the image on a real engine
        run: docker compose up --wait && docker compose run --rm -T admin doctor
      - name: Pack
        run: |
          # npm accepts provenance only from the repository that the manifest names.
          for folder in . packages/sdk; do
            (cd "$folder" && npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git")
          done
          npm pack . ./packages/sdk
      - uses: actions/upload-artifact@ea165f8d65b6e75b540449e92b4886f43607fa02 # v4.6.2
        with: { name: packages, path: "cordon-*.tgz", if-no-files-found: error }

  image:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    environment: release
    permissions: { contents: read, packages: write, id-token: write, attestations: write }
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with: { persist-credentials: false }
      - uses: docker/setup-qemu-action@29109295f81e9208d7d86ff1c6c12d2833863392 # v3.6.0
      - name: Build and push
        id: push
        env:
          TOKEN: ${{ github.token }}
        run: |
          image="ghcr.io/${GITHUB_REPOSITORY,,}"
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          docker buildx create --use
          docker buildx build --file infra/Dockerfile --platform linux/amd64,linux/arm64 \
            --tag "$image:${GITHUB_REF_NAME#v}" \
            --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" \
            --provenance mode=max --sbom true --metadata-file "$RUNNER_TEMP/image.json" --push .
          echo "image=$image" >>"$GITHUB_OUTPUT"
          echo "digest=$(jq -r '."containerimage.digest"' "$RUNNER_TEMP/image.json")" >>"$GITHUB_OUTPUT"
      - uses: actions/attest-build-provenance@977bb373ede98d70efdf65b84cb5f73e068dcc2a # v3.0.0
        with:
          subject-name: ${{ steps.push.outputs.image }}
          subject-digest: ${{ steps.push.outputs.digest }}
          push-to-registry: true

  # Last, because a version on npm can never be replaced.
  packages:
    needs: image
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    environment: release
    permissions: { id-token: write }
    strategy:
      fail-fast: false
      matrix:
        package: [cordon-fabric, cordon-sdk]
    steps:
      - uses: actions/setup-node@a0853c24544627f65ddf259abe73b1d18a591444 # v5.0.0
        with: { node-version: 24, package-manager-cache: false }
      - uses: actions/download-artifact@d3f86a106a0bac45b974a628896c90dbdf5c8093 # v4.3.0
        with: { name: packages }
      - name: Publish
        env:
          PACKAGE: ${{ matrix.package }}
        run: npm publish "./$PACKAGE-${GITHUB_REF_NAME#v}.tgz" --provenance --access public
