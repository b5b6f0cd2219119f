# The required scenarios that are expected to fail, each with its reason. There are none.
#
# The suite also runs scenarios that no revision requires, and does not score them. Of those, `tasks-*` and
# `json-schema-2020-12` fail because servers/fixture.js lacks their tools. The stories beside this file test tasks and schemas.
server: []
