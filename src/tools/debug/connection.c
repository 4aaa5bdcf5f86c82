#include "tools/debug/connection.h"

#include "core/base/utf8.h"
#include "core/os/memory.h"

#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_MESSAGE = 16 << 20 };

static void release(Connection *connection) {
    monitor_enter(connection->monitor);
    bool is_last = --connection->user_count == 0;
    monitor_leave(connection->monitor);
    if (!is_last)
        return;
    monitor_destroy(connection->monitor);
    text_free(&connection->received);
    free(connection);
}

void connection_close(Connection *connection) {
    memory_stream_close(&connection->errors);
    release(connection);
}

static void read_input(void *context) {
    Connection *connection = context;
    for (bool has_ended = false; !has_ended;) {
        char bytes[4096];
        size_t count = channel_read(&connection->channel, bytes, sizeof bytes);
        monitor_enter(connection->monitor);
        text_add_bytes(&connection->received, bytes, count);
        has_ended = connection->has_ended = count == 0 || connection->received.failed;
        connection->has_news = true;
        monitor_wake(connection->monitor);
        monitor_leave(connection->monitor);
    }
    release(connection);
}

Connection *connection_open(Error *error) {
    Connection *connection = calloc(1, sizeof *connection);
    error_no_memory(error);
    if (!connection)
        return NULL;
    connection->user_count = 2; /* the caller and the thread */
    connection->monitor = monitor_create();
    if (connection->monitor && memory_stream_open(&connection->errors) &&
        channel_open(&connection->channel, error) && thread_start_detached(read_input, connection))
        return connection;
    monitor_destroy(connection->monitor);
    memory_stream_close(&connection->errors);
    free(connection);
    return NULL;
}

static json_t *text_of(const char *bytes, size_t length) {
    Text text = {0};
    for (const char *end = bytes + length; bytes < end;) {
        size_t valid = utf8_valid_length(bytes, (size_t)(end - bytes));
        text_add_bytes(&text, bytes, valid);
        bytes += valid;
        if (bytes < end) {
            text_add(&text, "\uFFFD");
            bytes++;
        }
    }
    json_t *string = json_stringn(text_get(&text), text.length);
    text_free(&text);
    return string;
}

json_t *connection_text(const char *text) {
    return text_of(text, strlen(text));
}

const char *connection_string(const json_t *object, const char *key) {
    const char *string = json_string_value(json_object_get(object, key));
    return string ? string : "";
}

int connection_count(const json_t *object, const char *key) {
    const json_t *member = json_object_get(object, key);
    json_int_t value = json_is_integer(member) ? json_integer_value(member) : -1;
    return value >= 0 && value <= INT_MAX ? (int)value : -1;
}

static void send(Connection *connection, json_t *message) {
    json_object_set_new(message, "seq", json_integer(++connection->sent_count));
    char *content = json_dumps(message, JSON_COMPACT);
    Text whole = {0};
    if (content)
        text_add(&whole, "Content-Length: %zu\r\n\r\n%s", strlen(content), content);
    if (!whole.failed) /* if the editor has gone, its end of our input closes too */
        (void)channel_write(&connection->channel, text_get(&whole), whole.length);
    text_free(&whole);
    free(content);
    json_decref(message);
}

static json_t *make_event(const char *event, json_t *body) {
    return json_pack("{ss ss so*}", "type", "event", "event", event, "body", body);
}

static void send_output(Connection *connection, const char *category, const char *bytes, size_t length) {
    if (length > 0)
        send(connection, make_event("output", json_pack("{ss so}", "category", category, "output",
                                                        text_of(bytes, length))));
}

void connection_flush(Connection *connection) {
    Text printed = {0};
    channel_take_printed(&connection->channel, &printed);
    send_output(connection, "stdout", printed.bytes, printed.length);
    text_free(&printed);
    memory_stream_flush(&connection->errors);
    send_output(connection, "stderr", connection->errors.bytes, connection->errors.length);
    (void)fseek(connection->errors.stream, 0, SEEK_SET);
}

void connection_send_event(Connection *connection, const char *event, json_t *body) {
    connection_flush(connection);
    send(connection, make_event(event, body));
}

void connection_say(Connection *connection, const char *format, ...) {
    char line[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line - 1, format, arguments);
    va_end(arguments);
    size_t length = strlen(line);
    line[length] = '\n';
    connection_flush(connection);
    send_output(connection, "console", line, length + 1);
}

/* A failure has a message. */
static void answer(Connection *connection, const json_t *request, json_t *message, json_t *body) {
    connection_flush(connection);
    send(connection, json_pack("{ss sI ss sb so* so*}", "type", "response", "request_seq",
                               json_integer_value(json_object_get(request, "seq")), "command",
                               connection_string(request, "command"), "success", message == NULL, "message",
                               message, "body", body));
}

void connection_respond(Connection *connection, const json_t *request, json_t *body) {
    answer(connection, request, NULL, body);
}

void connection_refuse(Connection *connection, const json_t *request, const char *message) {
    answer(connection, request, connection_text(message), json_object());
}

/* -1 when the header gives none that can be taken. */
static long content_length(const char *header, size_t size) {
    static const char FIELD[] = "Content-Length:";
    for (size_t i = 0; i + strlen(FIELD) <= size; i++) {
        if (strncasecmp(header + i, FIELD, strlen(FIELD)) != 0)
            continue;
        char *end = NULL;
        long length = strtol(header + i + strlen(FIELD), &end, 10);
        return end[strspn(end, " ")] == '\r' && length <= LARGEST_MESSAGE ? length : -1;
    }
    return -1;
}

/* False while no whole message has come. *message is NULL for one that cannot be read. */
static bool take_message(Text *received, json_t **message, Error *error) {
    static const char BLANK_LINE[] = "\r\n\r\n";
    const char *blank = memory_find(text_get(received), received->length, BLANK_LINE, strlen(BLANK_LINE));
    if (!blank)
        return false;
    size_t used = (size_t)(blank - received->bytes) + strlen(BLANK_LINE);
    long length = content_length(received->bytes, used);
    if (length < 0) {
        error_set(error, "a message needs a Content-Length, of at most %d", LARGEST_MESSAGE);
    } else if (used + (size_t)length <= received->length) {
        json_error_t why;
        *message = json_loadb(received->bytes + used, (size_t)length, 0, &why);
        error_set(error, "the message is not JSON: %s", *message ? "" : why.text);
        used += (size_t)length;
    } else {
        return false;
    }
    received->length -= used;
    memmove(received->bytes, received->bytes + used, received->length + 1);
    return true;
}

static bool check_request(const json_t *message, Error *error) {
    const json_t *arguments = json_object_get(message, "arguments");
    if (strcmp(connection_string(message, "type"), "request") != 0 ||
        !json_is_integer(json_object_get(message, "seq")) || !*connection_string(message, "command"))
        return error_set(error, "a request needs the type \"request\", a seq and a command");
    return !arguments || json_is_object(arguments) || json_is_null(arguments) ||
           error_set(error, "a request's arguments must be an object");
}

json_t *connection_receive(Connection *connection, double seconds) {
    for (;;) {
        json_t *message = NULL;
        Error error;
        monitor_enter(connection->monitor);
        if (!connection->has_news && !connection->has_ended && seconds > 0)
            monitor_wait_for(connection->monitor, seconds);
        bool is_whole = take_message(&connection->received, &message, &error);
        connection->has_news = is_whole;
        monitor_leave(connection->monitor);
        if (!is_whole || (message && check_request(message, &error)))
            return message;
        connection_refuse(connection, message, error.message);
        json_decref(message);
    }
}

bool connection_has_ended(Connection *connection) {
    monitor_enter(connection->monitor);
    bool has_ended = connection->has_ended && !connection->has_news;
    monitor_leave(connection->monitor);
    return has_ended;
}
