/* An editor, as `itemlab debug` sees one. It starts the program that $ITEMLAB names. JSON is given as text,
   in which ' stands for " and ` for '. What it returns lasts until client_finish. */
#pragma once

#include "core/base/text.h"
#include "support/check.h"

#include <jansson.h>
#include <stdio.h>

typedef struct Client {
    struct Child *child;
    int sent_count;
    FILE *to, *from;
    json_t *received; /* every message */
    size_t next_event;
    Text output; /* of every output event */
    json_t *stop, *frames;
} Client;

/* As far as `initialize`. */
void client_start(Client *client);
/* Starts it and launches headless. `more` continues the array of arguments. */
void client_launch(Client *client, const char *program, int ticks, const char *more);
/* Disconnects, and checks that the program ends well. */
void client_finish(Client *client);

/* The next message. */
json_t *client_receive(Client *client);
/* The body of a response that must be a success. */
json_t *client_ask(Client *client, const char *command, const char *format, ...) PRINTF_LIKE(3, 4);
/* The message of one that must be a failure. */
const char *client_refusal(Client *client, const char *command, const char *format, ...) PRINTF_LIKE(3, 4);
/* The body of the next such event. The run must not stop or end before it. */
json_t *client_await(Client *client, const char *event);
/* Waits for a stop, and gives its place as "LINE FUNCTION (ITEM, tick N)". */
const char *client_await_stop(Client *client);
/* Sends a request that resumes the run, and does the same. */
const char *client_move(Client *client, const char *command);
/* The same, for the run's exit status. */
int client_run_to_end(Client *client, const char *command);

json_t *client_break(Client *client, const char *file, const char *breakpoints);
/* The result of an expression in that frame of the latest stop. */
const char *client_evaluate(Client *client, int frame, const char *expression);
/* A member, by a path such as "scopes.0.name". */
json_t *json_at(json_t *json, const char *path);
const char *text_at(json_t *json, const char *path);
int number_at(json_t *json, const char *path);

#define assert_move(client, command, place) assert_string_equal(client_move(client, command), place)
