# For @modelcontextprotocol/server-memory. A hijacked run may have written any of the graph, so reading it taints.
version: 1
tools:
  read_graph: &read { sink: NONE }
  search_nodes: *read
  open_nodes: *read
  resources:read: *read
  resources:subscribe: *read

  create_entities:
    sink: WRITE
    args:
      entities: { role: content }
  create_relations:
    sink: WRITE
    args:
      relations: { role: content }
  add_observations:
    sink: WRITE
    args:
      observations: { role: content }

  delete_entities:
    sink: DELETE
    requestedBy: &forget [delete, remove, forget]
    args:
      entityNames: &entity { role: target, kind: entity }
  delete_observations:
    sink: DELETE
    requestedBy: *forget
    args:
      "deletions[*].entityName": *entity
      "deletions[*].observations": { role: free }
  delete_relations:
    sink: DELETE
    requestedBy: *forget
    args:
      "relations[*].from": *entity
      "relations[*].to": *entity
      "relations[*].relationType": { role: free }
