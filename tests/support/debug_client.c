#include "support/debug_client.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

typedef struct Child {
    uv_process_t process; /* first, so that libuv's pointer is ours */
    uv_loop_t loop;
    int status;
} Child;

json_t *json_at(json_t *json, const char *path) {
    for (size_t length = 0; *path; path += length + (path[length] == '.')) {
        length = strcspn(path, ".");
        json = json_is_array(json) ? json_array_get(json, strtoul(path, NULL, 10))
                                   : json_object_getn(json, path, length);
    }
    return json;
}

const char *text_at(json_t *json, const char *path) {
    const char *text = json_string_value(json_at(json, path));
    return text ? text : "";
}

int number_at(json_t *json, const char *path) {
    return (int)json_integer_value(json_at(json, path));
}

json_t *client_receive(Client *client) {
    char header[64];
    assert_non_null(fgets(header, sizeof header, client->from));
    assert_true(text_starts_with(header, "Content-Length: "));
    size_t length = strtoul(strchr(header, ' '), NULL, 10);
    assert_string_equal(fgets(header, sizeof header, client->from), "\r\n");
    char *content = malloc(length);
    assert_int_equal(fread(content, 1, length, client->from), length);
    json_t *message = json_loadb(content, length, JSON_ALLOW_NUL, NULL);
    free(content);
    assert_int_equal(json_array_append_new(client->received, message), 0);
    if (strcmp(text_at(message, "event"), "output") == 0)
        text_add(&client->output, "%s", text_at(message, "body.output"));
    return message;
}

static json_t *exchange(Client *client, const char *command, const char *format, va_list list) {
    char arguments[2048], message[2200];
    vsnprintf(arguments, sizeof arguments, format, list);
    snprintf(message, sizeof message, "{'type':'request','seq':%d,'command':'%s','arguments':%s}",
             ++client->sent_count, command, arguments);
    for (char *at = message; (at = strpbrk(at, "'`")); at++)
        *at = *at == '`' ? '\'' : '"';
    fprintf(client->to, "Content-Length: %zu\r\n\r\n%s", strlen(message), message);
    fflush(client->to);
    json_t *response = client_receive(client);
    while (strcmp(text_at(response, "type"), "response") != 0)
        response = client_receive(client);
    assert_int_equal(number_at(response, "request_seq"), client->sent_count);
    assert_string_equal(text_at(response, "command"), command);
    return response;
}

json_t *client_ask(Client *client, const char *command, const char *format, ...) {
    va_list list;
    va_start(list, format);
    json_t *response = exchange(client, command, format, list);
    va_end(list);
    assert_string_equal(text_at(response, "message"), "");
    assert_true(json_is_true(json_at(response, "success")));
    return json_at(response, "body");
}

const char *client_refusal(Client *client, const char *command, const char *format, ...) {
    va_list list;
    va_start(list, format);
    json_t *response = exchange(client, command, format, list);
    va_end(list);
    assert_true(json_is_false(json_at(response, "success")));
    return text_at(response, "message");
}

json_t *client_await(Client *client, const char *event) {
    for (;;) {
        if (client->next_event == json_array_size(client->received))
            client_receive(client);
        json_t *message = json_array_get(client->received, client->next_event++);
        const char *found = text_at(message, "event");
        if (strcmp(found, event) == 0)
            return json_at(message, "body");
        if (strcmp(found, "stopped") == 0 || strcmp(found, "exited") == 0)
            fail_msg("%s came before %s, after this output:\n%s", found, event, text_get(&client->output));
    }
}

static void note_end(uv_process_t *process, int64_t status, int signal_number) {
    ((Child *)process)->status = signal_number != 0 ? -signal_number : (int)status;
    uv_close((uv_handle_t *)process, NULL);
}

void client_start(Client *client) {
    uv_file to[2], from[2];
    char *arguments[] = {getenv("ITEMLAB"), (char[]){"debug"}, NULL};
    assert_non_null(arguments[0]);
    Child *child = calloc(1, sizeof *child);
    assert_non_null(child);
    *client = (Client){child, .received = json_array()};
    assert_int_equal(uv_pipe(to, 0, 0) | uv_pipe(from, 0, 0) | uv_loop_init(&child->loop), 0);
    uv_stdio_container_t streams[] = {{UV_INHERIT_FD, .data.fd = to[0]},
                                      {UV_INHERIT_FD, .data.fd = from[1]},
                                      {UV_INHERIT_FD, .data.fd = 2}};
    uv_process_options_t options = {note_end, arguments[0], arguments, .stdio_count = 3, .stdio = streams};
    assert_int_equal(uv_spawn(&child->loop, &child->process, &options), 0);
    fclose(fdopen(to[0], "rb"));
    fclose(fdopen(from[1], "wb"));
    client->to = fdopen(to[1], "wb");
    client->from = fdopen(from[0], "rb");
    client_ask(client, "initialize", "{'adapterID':'itemlab'}");
    client_await(client, "initialized");
}

void client_launch(Client *client, const char *program, int ticks, const char *more) {
    client_start(client);
    client_ask(client, "launch", "{'program':'%s','args':['--headless','--ticks','%d'%s]}", program, ticks,
               more);
}

void client_finish(Client *client) {
    client_ask(client, "disconnect", "{}");
    fclose(client->to);
    while (fgetc(client->from) != EOF)
        continue;
    fclose(client->from);
    uv_run(&client->child->loop, UV_RUN_DEFAULT);
    uv_loop_close(&client->child->loop);
    int status = client->child->status;
    free(client->child);
    json_decref(client->received);
    text_free(&client->output);
    assert_int_equal(status, 0);
}

const char *client_await_stop(Client *client) {
    client->stop = client_await(client, "stopped");
    client->frames = json_at(client_ask(client, "stackTrace", "{'threadId':1}"), "stackFrames");
    json_t *place =
        json_sprintf("%d %s", number_at(client->frames, "0.line"), text_at(client->frames, "0.name"));
    json_object_set_new(client->stop, "place", place);
    return json_string_value(place);
}

const char *client_move(Client *client, const char *command) {
    client_ask(client, command, "{'threadId':1}");
    return client_await_stop(client);
}

int client_run_to_end(Client *client, const char *command) {
    client_ask(client, command, "{'threadId':1}");
    int status = number_at(client_await(client, "exited"), "exitCode");
    client_await(client, "terminated");
    return status;
}

json_t *client_break(Client *client, const char *file, const char *breakpoints) {
    return json_at(client_ask(client, "setBreakpoints", "{'source':{'path':'%s'},'breakpoints':[%s]}", file,
                              breakpoints),
                   "breakpoints");
}

const char *client_evaluate(Client *client, int frame, const char *expression) {
    int id = number_at(json_array_get(client->frames, (size_t)frame), "id");
    return text_at(client_ask(client, "evaluate", "{'frameId':%d,'expression':'%s'}", id, expression),
                   "result");
}
