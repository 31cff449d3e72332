# Fails a change that weakens your bot. To use it:
#
# 1. Copy this file to .github/workflows/flip7.yml in your bot's repository.
# 2. Set BOT and BASELINE below, and commit a copy of your bot as the baseline.
# 3. Under Settings, Secrets and variables, Actions, add the variable FLIP7_REPOSITORY: the OWNER/NAME of
#    the repository that you get flip7 from. FLIP7_REF may name a tag or a commit of it.
name: flip7

on:
  push:
    branches: [main, master]
  pull_request:

permissions:
  contents: read

env:
  BOT: mine.py
  BASELINE: baseline.py

jobs:
  no-worse:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - name: Check the set-up
        if: vars.FLIP7_REPOSITORY == ''
        run: |
          echo "::error::Add the variable FLIP7_REPOSITORY, as the top of this workflow says."
          exit 2

      - name: Get the bot
        uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Get flip7
        uses: actions/checkout@v5
        with:
          repository: ${{ vars.FLIP7_REPOSITORY }}
          ref: ${{ vars.FLIP7_REF }}
          path: .flip7
          persist-credentials: false

      - name: Build flip7
        run: .flip7/quickstart build

      # Before you add --sandbox here, add a step that lifts this runner's ban on user namespaces:
      #   sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Compare the bot with the baseline
        run: FLIP7=.flip7/flip7 .flip7/tournaments/ci.sh "$BOT" "$BASELINE" --max-seconds 300

      - name: Keep the games, for flip7 replay
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: flip7-results
          path: flip7-results/
          if-no-files-found: ignore
