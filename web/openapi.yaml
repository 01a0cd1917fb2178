# The schemas of Report and Event, and the version, are added by openapi.py.
openapi: 3.1.0
info:
  title: Dicefight
  description: Upload logs, feed live channels and read their reports.
security:
  - token: []
paths:
  /healthz:
    get:
      operationId: health
      summary: Whether the service can take and judge logs
      security: []
      responses:
        "200": {description: It can.}
        "503": {$ref: "#/components/responses/Unavailable"}
  /api/v1/openapi.json:
    get:
      operationId: describe
      summary: This description
      responses:
        "200": {description: OpenAPI 3.1, content: {application/json: {}}}
        "401": {$ref: "#/components/responses/Unauthorized"}
  /api/v1/logs:
    post:
      operationId: uploadLog
      summary: Upload a log to be judged
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [log]
              properties:
                log:
                  type: string
                  format: binary
                  description: Repeat it for the files of one session that the game split up.
                roster:
                  type: string
                  format: binary
                  description: Used in place of the site's roster. May be repeated; later ones win.
                ruleset:
                  type: string
                  description: A ruleset's name, or house rules as YAML. The site's rules by default.
                apart:
                  type: boolean
                  description: Keep it to itself. Otherwise a log that holds a known fight shares that fight's link and rulings.
      responses:
        "202":
          description: The log is safely stored.
          content:
            application/json:
              schema:
                type: object
                required: [id, duplicate]
                properties:
                  id: {type: string}
                  duplicate: {type: boolean, description: "The same upload came before, and this is its id."}
                  other_rules: {type: boolean, description: "Only on a duplicate whose report goes by other rules."}
        "400": {$ref: "#/components/responses/Refused"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /api/v1/logs/{log_id}:
    get:
      operationId: showLog
      summary: A log's status and report
      parameters:
        - {name: log_id, in: path, required: true, schema: {type: string}}
      responses: &status
        "200": {$ref: "#/components/responses/Status"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /api/v1/channels:
    post:
      operationId: createChannel
      summary: Create a live channel
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: {type: string}
                ruleset: {type: string, description: "A ruleset's name, or house rules as YAML."}
                roster: {type: string, description: "A roster as YAML, used in place of the site's."}
                notify_url: {type: string, description: A Discord-style webhook that is told of violations.}
                scoreboard: {type: boolean, description: Whether each fight has a message there that shows how it stands.}
      responses:
        "201": {$ref: "#/components/responses/Channel"}
        "400": {$ref: "#/components/responses/Refused"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /api/v1/channels/{channel_id}:
    get:
      operationId: showChannel
      summary: A channel's status and report
      parameters:
        - &channel {name: channel_id, in: path, required: true, schema: {type: string}}
      responses: *status
  /api/v1/channels/{channel_id}/rotate:
    post:
      operationId: rotateSecrets
      summary: Replace a channel's secrets
      parameters: [*channel]
      responses:
        "200": {$ref: "#/components/responses/Channel"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /hooks/{channel_id}:
    post:
      operationId: postMessage
      summary: A message was created, edited or deleted
      description: Signed with the channel's secret by the Standard Webhooks scheme.
      security: []
      parameters:
        - *channel
        - {name: webhook-id, in: header, required: true, schema: {type: string}}
        - {name: webhook-timestamp, in: header, required: true, schema: {type: integer}}
        - {name: webhook-signature, in: header, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Event"}
      responses: &stored
        "200": {description: The message is safely stored.}
        "400": {$ref: "#/components/responses/Refused"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/TooMany"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /hooks/{channel_id}/nwnx/{token}:
    post:
      operationId: postNwnxMessage
      summary: A message from NWNX_WebHook
      description: The secret is in the path. Quotes and line breaks in the body may be unescaped.
      security: []
      parameters:
        - *channel
        - {name: token, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                text: {type: string}
                username: {type: string}
      responses: *stored
components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: Made on the Account page, or with `dicefight token create NAME`.
  schemas:
    Error:
      type: object
      required: [error]
      properties:
        error: {type: string, description: One sentence that names the cause.}
  responses:
    Status:
      description: How far judging has got, with the latest report.
      content:
        application/json:
          schema:
            type: object
            required: [status, report, urls]
            properties:
              status: {enum: [queued, running, done, failed]}
              report: &report
                anyOf: [{$ref: "#/components/schemas/Report"}, {type: "null"}]
              urls: &urls
                type: array
                description: The players' link for each fight of the report; null where it is revoked.
                items: {type: [string, "null"]}
              error: {type: string, description: Why it failed.}
              joined:
                type: object
                description: Only for a log that is read with other copies of its fights. All of them as one log.
                required: [id, report, urls]
                properties:
                  id: {type: string, description: The log that came first.}
                  report: *report
                  urls: *urls
    Channel:
      description: The channel's addresses and secret.
      content:
        application/json:
          schema:
            type: object
            required: [id, webhook_url, secret, nwnx_url]
            properties:
              id: {type: string}
              webhook_url: {type: string}
              secret: {type: string}
              nwnx_url: {type: string}
    Refused:
      description: The input cannot be used.
      content: &error
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Unauthorized: {description: "The token, secret or signature is missing or wrong.", content: *error}
    NotFound: {description: There is nothing with this id., content: *error}
    TooLarge: {description: The body is over the size limit., content: *error}
    TooMany: {description: Too many messages; wait as Retry-After says., content: *error}
    Unavailable: {description: Nothing was stored; try again later., content: *error}
