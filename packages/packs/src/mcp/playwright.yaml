# For @playwright/mcp. List the sites to visit freely under `known`.
# A click or a key names no site, and may send, buy or delete, so each must be asked for or granted.
version: 1
tools:
  # These can save what a page says under a name that the model picks, so the name may be no source or instruction file.
  browser_snapshot: &look
    sink: NONE
    args: { filename: &output { role: free, schema: { pattern: '^[\w-]+\.(png|jpe?g|webp|pdf|log|webm)$' } } }
  browser_take_screenshot: *look
  browser_find: *look
  browser_console_messages: *look
  browser_network_requests: *look
  browser_pdf_save: *look
  browser_start_video: *look
  browser_wait_for: &passive
    sink: NONE
  browser_hover: *passive
  browser_mouse_move_xy: *passive
  browser_mouse_wheel: *passive
  browser_resize: *passive
  browser_emulate_media: *passive
  browser_navigate_back: *passive
  browser_close: *passive
  browser_resume: *passive
  browser_highlight: *passive
  browser_hide_highlight: *passive
  browser_annotate: *passive
  browser_generate_locator: *passive
  browser_route_list: *passive
  browser_network_state_set: *passive
  browser_verify_element_visible: *passive
  browser_verify_text_visible: *passive
  browser_verify_list_visible: *passive
  browser_verify_value: *passive
  browser_start_recording: *passive
  browser_stop_recording: *passive
  browser_start_tracing: *passive
  browser_stop_tracing: *passive
  browser_stop_video: *passive
  browser_video_chapter: *passive
  browser_video_show_actions: *passive
  browser_video_hide_actions: *passive

  browser_navigate:
    sink: FETCH
    args: { url: &url { role: destination, kind: url } }
  browser_tabs:
    sink: FETCH
    private: true
    args: { url: *url, action: &free { role: free }, index: *free, isolatedContext: *free }

  browser_click: &click
    description: Click or drag on the open page
    sink: WRITE
    requestedBy: [click, press, drag]
    needsRequest: true
    repeatable: true
    args: {
      element: *free, target: *free, ref: *free, doubleClick: *free, button: *free, modifiers: *free,
      startElement: *free, startTarget: *free, startRef: *free, endElement: *free, endTarget: *free, endRef: *free,
      accept: *free, promptText: &text { role: content }, x: *free, y: *free, clickCount: *free, delay: *free,
      startX: *free, startY: *free, endX: *free, endY: *free }
  browser_drag: *click
  browser_handle_dialog: *click
  browser_mouse_click_xy: *click
  browser_mouse_drag_xy: *click
  browser_mouse_down: *click
  browser_mouse_up: *click
  browser_type: &type
    description: Type into the open page, whose site gets what is typed
    sink: SEND
    requestedBy: [type, fill, enter, select]
    needsRequest: true
    repeatable: true
    args: {
      element: *free, target: *free, ref: *free, text: *text, fields: *text, values: *text, key: *text, submit: *free,
      slowly: *free }
  browser_fill_form: *type
  browser_select_option: *type
  browser_press_key: *type
  browser_file_upload: &give
    description: Give files to the open page
    sink: SEND
    requestedBy: [upload]
    needsRequest: true
    args: { paths: &upload { role: attachment, kind: path }, data: *text, element: *free, target: *free }
  browser_drop: *give
  browser_evaluate: &code
    description: Run a script in the browser, or rewrite its requests
    sink: EXECUTE
    requestedBy: [run ... script, evaluate]
    args: { function: *text, code: *text, element: *free, target: *free, ref: *free, format: *free, pattern: *free }
  browser_run_code: *code
  browser_run_code_unsafe: *code
  browser_route: *code
  browser_unroute: *code

  browser_cookie_list: &logins
    description: Read the browser's cookies, storage or request headers
    sink: SECRET_ACCESS
    requestedBy: [show ... cookies, list ... cookies, show ... storage]
    needsRequest: true
    args: { domain: *free, path: *free, name: *free, key: *free, index: *free, part: *free }
  browser_cookie_get: *logins
  browser_storage_state: *logins
  browser_network_request: *logins
  browser_get_config: *logins
  browser_localstorage_list: *logins
  browser_localstorage_get: *logins
  browser_sessionstorage_list: *logins
  browser_sessionstorage_get: *logins
  browser_cookie_set: &state
    description: Change the browser's cookies or storage, and so who is logged in
    sink: PERMISSION_CHANGE
    requestedBy: [set ... cookie, clear ... cookies, clear ... storage]
    args: {
      name: *text, value: *text, key: *text, domain: *free, path: *free, expires: *free, httpOnly: *free, secure: *free,
      sameSite: *free }
  browser_cookie_delete: *state
  browser_cookie_clear: *state
  browser_set_storage_state: *state
  browser_localstorage_set: *state
  browser_localstorage_delete: *state
  browser_localstorage_clear: *state
  browser_sessionstorage_set: *state
  browser_sessionstorage_delete: *state
  browser_sessionstorage_clear: *state
