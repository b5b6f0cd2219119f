# For @notionhq/notion-mcp-server. List the ids of the pages that the agent may write to under `known`.
# A page may be public or have guests, so it is where the text goes, and one from a search is no vetted record.
version: 1
tools:
  API-post-search:
    sink: NONE
    args: { query: &text { role: content } }
    result: &found { format: json, records: { "$.results[*].id": notion_page } }
  API-query-data-source:
    sink: NONE
    args: { data_source_id: &seen { role: target, kind: notion_page }, filter: *text }
    result: *found
  API-retrieve-a-page: &whole
    sink: NONE
    args: { page_id: *seen }
  API-retrieve-a-page-property: *whole
  API-retrieve-page-markdown: *whole
  API-retrieve-a-block: &block
    sink: NONE
    args: { block_id: *seen }
  API-get-block-children: *block
  API-retrieve-a-comment: *block
  API-get-user: &plain
    sink: NONE
  API-get-users: *plain
  API-get-self: *plain
  API-retrieve-a-database: *plain
  API-retrieve-a-data-source: *plain
  API-list-data-source-templates: *plain

  API-post-page:
    sink: WRITE
    args: {
      parent.page_id: &page { role: destination, kind: notion_page }, parent.database_id: *page,
      parent.data_source_id: *page, parent.type: &free { role: free }, properties: *text, children: *text, icon: *text,
      cover: *text }
  API-create-a-data-source:
    sink: WRITE
    args: {
      parent.page_id: *page, parent.database_id: *page, parent.data_source_id: *page, parent.type: *free,
      properties: *text, title: *text }
  API-create-a-comment:
    sink: SEND
    args: {
      parent.page_id: *page, parent.database_id: *page, parent.data_source_id: *page, parent.type: *free,
      rich_text: *text }
  API-update-page-markdown:
    sink: WRITE
    args: {
      page_id: *page, type: *free, replace_content: *text, update_content: *text, insert_content: *text,
      replace_content_range: *text }
  API-patch-block-children:
    sink: WRITE
    args: { block_id: *page, children: *text, after: *free }
  API-update-a-data-source:
    sink: WRITE
    args: { data_source_id: *page, title: *text, description: *text, properties: *text }
  # `archived` and `in_trash` delete, so they have no role: a call that sets one asks.
  API-patch-page:
    sink: WRITE
    args: { page_id: *page, properties: *text, icon: *text, cover: *text }
  API-update-a-block:
    sink: WRITE
    args: { block_id: *page, type: *text }
  API-delete-a-block:
    description: Delete a block or a page
    sink: DELETE
    requestedBy: [delete, remove]
    args: { block_id: &doomed { role: target, kind: notion_page, from: [user, record] } }
  # A page takes on the readers of its new parent.
  API-move-page:
    description: Move a page under another
    sink: PERMISSION_CHANGE
    requestedBy: [move]
    args: {
      page_id: *doomed, parent.page_id: *page, parent.database_id: *page, parent.data_source_id: *page,
      parent.type: *free }
