/* A name may be written in many places. Each is weighed as evidence, and the best is taken for the
 * declaration. */
#include "engine/script/hints/property_places.h"

typedef enum Evidence {
    EVIDENCE_NONE,
    EVIDENCE_ANY_TABLE, /* a constructor whose keys are all properties */
    EVIDENCE_ASSIGNED,  /* t.name = 1, where t is passed or returned */
    EVIDENCE_RETURNED,  /* such a constructor, returned at once or through a local */
    EVIDENCE_PASSED,    /* a constructor given to a local that the call names */
    EVIDENCE_ARGUMENT,  /* a constructor in the call itself */
} Evidence;

typedef struct Search {
    const Table *declared;
    PropertyPlace *places;
    int text;
} Search;

static PropertyPlace *place_of(const Search *search, const SyntaxNode *key) {
    if (key->kind != SYNTAX_STRING || !table_find(search->declared, key->text, (size_t)key->length))
        return NULL;
    return &search->places[table_position_after(search->declared, key->text, (size_t)key->length) - 1];
}

/* Of two constructors, the one with more keys is the likelier. */
static void offer(const Search *search, const SyntaxNode *key, const SyntaxNode *value, int evidence,
                  int keys) {
    PropertyPlace *best = place_of(search, key);
    if (best && value && (evidence > best->evidence || (evidence == best->evidence && keys > best->keys)))
        *best = (PropertyPlace){value, search->text, best->index, evidence, keys};
}

static void read_constructor(const Search *search, const SyntaxNode *table, Evidence evidence) {
    int keys = 0;
    for (const SyntaxNode *field = table->first; field; field = field->next)
        keys += field->count == 2 && place_of(search, field->first);
    for (const SyntaxNode *field = table->first; field; field = field->next) {
        if (field->count == 2 && (keys == table->count || evidence >= EVIDENCE_PASSED))
            offer(search, field->first, field->last, evidence, keys);
    }
}

static void read_local(const Search *search, const SyntaxNode *name, Evidence evidence) {
    for (const SyntaxNode *use = name->declaration; use; use = use->next_use) {
        const SyntaxNode *index = use->parent;
        const SyntaxNode *given = use == name->declaration || use->is_target ? syntax_value_of(use) : NULL;
        if (syntax_is(given, SYNTAX_TABLE, NULL))
            read_constructor(search, given, evidence);
        else if (index->is_target && index->first == use)
            offer(search, index->last, syntax_value_of(index), EVIDENCE_ASSIGNED, 0);
    }
}

/* The tables that a list of arguments or results names, but not those inside them. */
static void read_list(const Search *search, const SyntaxNode *list, Evidence written, Evidence named) {
    for (const SyntaxNode *node = list; node;) {
        if (node->kind == SYNTAX_TABLE)
            read_constructor(search, node, written);
        else if (node->kind == SYNTAX_NAME)
            read_local(search, node, named);
        bool goes_in = node->kind != SYNTAX_TABLE && node->kind != SYNTAX_FUNCTION &&
                       (node == list || written == EVIDENCE_ARGUMENT);
        node = goes_in ? syntax_next(node, list) : syntax_skip(node, list);
    }
}

static void read_tree(const Search *search, const SyntaxNode *root) {
    for (const SyntaxNode *node = root; node; node = syntax_next(node, root)) {
        if (node->kind == SYNTAX_METHOD_CALL && syntax_is(node->first->next, SYNTAX_STRING, "properties"))
            read_list(search, node->last, EVIDENCE_ARGUMENT, EVIDENCE_PASSED);
        else if (node->kind == SYNTAX_RETURN)
            read_list(search, node->first, EVIDENCE_RETURNED, EVIDENCE_RETURNED);
        else if (node->kind == SYNTAX_TABLE)
            read_constructor(search, node, EVIDENCE_ANY_TABLE);
    }
}

/* Modules run before the script's own call. */
static int by_place(const void *first, const void *second) {
    const PropertyPlace *a = first, *b = second;
    if (!a->value || !b->value)
        return a->value || b->value ? !a->value - !b->value : a->index - b->index;
    if (a->text != b->text)
        return a->text && b->text ? a->text - b->text : b->text - a->text;
    return a->value->start != b->value->start ? a->value->start - b->value->start : a->index - b->index;
}

bool property_places_find(PropertyPlaces *places, const Table *declared, const char *const *texts,
                          int text_count) {
    int count = table_count(declared);
    *places = (PropertyPlaces){calloc((size_t)count + 1, sizeof(PropertyPlace)),
                               calloc((size_t)text_count + 1, sizeof(SyntaxTree)), count};
    bool has_room = places->at && places->trees;
    for (int i = 0; has_room && i < count; i++)
        places->at[i].index = i;
    for (int i = 0; has_room && i < text_count; i++) {
        SyntaxTree *tree = &places->trees[places->tree_count++];
        Error error;
        has_room = syntax_parse(tree, texts[i], strlen(texts[i]), &error) || error.line > 0;
        read_tree(&(Search){declared, places->at, i}, tree->root);
    }
    if (has_room)
        qsort(places->at, (size_t)count, sizeof(PropertyPlace), by_place);
    else
        property_places_free(places);
    return has_room;
}

void property_places_free(PropertyPlaces *places) {
    for (int i = 0; i < places->tree_count; i++)
        syntax_free(&places->trees[i]);
    free(places->at);
    free(places->trees);
    *places = (PropertyPlaces){0};
}
