/* Calls everything in the descriptor table with right, wrong and extreme arguments. The calls are made by
   data/bindings/probe.lua, from the values in samples.lua. */
#include "engine/api/api.h"
#include "support/project.h"

typedef struct Report {
    int accepted, finished;
    char failure[512];
} Report;

static void hear(void *context, const LogLine *line) {
    Report *report = context;
    report->accepted += str_is(line->text, "ACCEPTED");
    report->finished += str_is(line->text, "FINISHED");
    if (text_starts_with(str_text(line->text), "FAILED"))
        snprintf(report->failure, sizeof report->failure, "%s", line->text->bytes);
}

static Str *write_prober(const BindingType *type, const Binding *binding, const char *callback, int seed) {
    static const char *const KINDS[] = {[BINDING_METHOD] = "method",
                                        [BINDING_FUNCTION] = "function",
                                        [BINDING_CONSTRUCTOR] = "constructor",
                                        [BINDING_FIELD] = "field",
                                        [BINDING_OPERATOR] = "operator"};
    Text text = {0};
    text_add(&text, "require('probe')({ type = '%s', name = '%s', kind = '%s', example = [==[%s]==],",
             type->name, binding->name, KINDS[binding->kind], binding->example ? binding->example : "");
    if (type->global)
        text_add(&text, "global = '%s',", type->global);
    if (type->singleton || type->kind == USERDATA_NONE)
        text_add(&text, "singleton = true,");
    if (binding->kind == BINDING_FIELD && (binding->set || !binding->call))
        text_add(&text, "settable = true, result = [==[%s]==],", binding->result);
    text_add(&text, "parameters = {");
    for (int i = 0; i < BINDING_MAX_PARAMETERS && binding->parameters[i].name; i++)
        text_add(&text, "[==[%s]==],", binding->parameters[i].type);
    text_add(&text, callback ? "} }, '%s', %d)" : "} }, nil%s, %d)", callback ? callback : "", seed);
    Str *script = str_from(text_get(&text));
    text_free(&text);
    return script;
}

static void step_and_check(Project *project, Report *report, int ticks) {
    const World *world = &project->session.sim->world;
    for (; ticks > 0; ticks--) {
        double before = project_state(project, "innocent", "ticks");
        session_step(&project->session);
        if (project_state(project, "innocent", "ticks") != before + 1 ||
            project_state(project, "innocent", "length") != 5)
            snprintf(report->failure, sizeof report->failure, "the innocent item was harmed");
        for (int i = 0; i < world->items.count; i++) {
            Vec3 p = world->items.at[i]->pose.position;
            Quat q = world->items.at[i]->pose.rotation;
            if (!isfinite(p.x + p.y + p.z + q.x + q.y + q.z + q.w))
                snprintf(report->failure, sizeof report->failure, "a pose is not finite");
        }
    }
}

static void probe(Project *project, Str *script, Report *report) {
    Sim *sim = project->session.sim;
    Save save = {str_from("prober.lua"), script};
    Str *name = str_from("prober");
    project->log.listener = (LogListener){hear, report};
    sim_reset(sim);
    sim_push(sim, (Event){.kind = EVENT_GRAB, .item = name});
    sim_push(sim, (Event){.kind = EVENT_RELEASE});
    step_and_check(project, report, 2);
    sim_reload(sim, &save, 1);
    sim_push(sim, (Event){.kind = EVENT_GRAB, .item = name});
    sim_push(sim, (Event){.kind = EVENT_RELEASE});
    step_and_check(project, report, 4);
    project->log.listener = (LogListener){0};
    str_release(name);
    str_release(save.path);
    str_release(script);
}

static Project *start(void **state) {
    Project *project = *state;
    project_copy("bindings");
    project_copy_file(ITEMLAB_ROOT "/assets/sounds/click.wav", "chime.wav");
    project_write("prober.lua", "require('probe')()");
    project_open(project, "scene.lua");
    project_assert_no_problems(project);
    project->session.sim->options.limits.of[LIMIT_LOG_MEMORY] = 100; /* or printing would end a probe early */
    return project;
}

static void no_call_harms_the_world(void **state) {
    Project *project = start(state);
    const char *const places[] = {NULL, "onUpdate", "onGrab"};
    int count = 0, thorough = 0, seed = 0;
    for (int i = 0; i < API_TYPE_COUNT; i++) {
        const BindingType *type = API_TYPES[i];
        for (MemberWalk walk = {.type = type}; members_next(&walk); count++) {
            Report report = {0};
            for (int place = 0; place < (int)COUNT_OF(places); place++)
                probe(project, write_prober(type, walk.binding, places[place], ++seed), &report);
            if (report.failure[0])
                fail_msg("%s.%s: %s", type->name, walk.binding->name, report.failure);
            if (report.accepted > 0 && report.finished > 0)
                thorough++;
            else
                print_message("%s.%s: %s\n", type->name, walk.binding->name,
                              report.accepted ? "no probe ran to its end" : "no sample got past its checks");
        }
    }
    print_message("%d of %d bindings were probed past their checks\n", thorough, count);
    /* A few may need more than this scene gives. Many would mean that the probes test only the checks. */
    assert_true(thorough > 0.9 * count);
}

static void a_type_with_no_sample_is_reported(void **state) {
    const Binding binding = {"log", .parameters = {{"gadgets", "number|table<string, Gadget[]>?"}}};
    Report report = {0};
    probe(start(state), write_prober(&(BindingType){.name = "Item"}, &binding, NULL, 1), &report);
    assert_contains(report.failure, "no sample of the type Gadget");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(no_call_harms_the_world),
        PROJECT_TEST(a_type_with_no_sample_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
