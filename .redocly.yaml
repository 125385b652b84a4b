extends: [recommended-strict]
rules:
  info-license: off # the project has not chosen one
  no-server-example.com: off # the server is one you run yourself, on localhost by default
  operation-4xx-response: off # some routes, such as /health, take no input to refuse
  no-invalid-media-type-examples: error
  no-invalid-parameter-examples: error
  no-invalid-schema-examples: error
