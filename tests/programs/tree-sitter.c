/* Runs the lexers that tree-sitter generated for C, and sums the table of its parser. */
#include <stdio.h>

#include "text.h"
#include "tree_sitter/parser.h"

enum { SIZE = 1000000 };

const TSLanguage *tree_sitter_c(void);

static char text[SIZE + 1];
static size_t at, end;

static void advance(TSLexer *lexer, bool skip) {
    at += at < SIZE;
    lexer->lookahead = text[at];
}

static void mark_end(TSLexer *lexer) { end = at; }

static bool at_end(const TSLexer *lexer) { return at == SIZE; }

int main(void) {
    const TSLanguage *language = tree_sitter_c();
    fill_text(text, SIZE);
    for (size_t i = 0; i < SIZE; i += 1 + next_random() % 8)
        text[i] = "(){};,=+-*<>&|0123456789"[next_random() % 24];
    TSLexer lexer = {.advance = advance, .mark_end = mark_end, .eof = at_end};
    unsigned tokens = 0, sum = 0;
    for (size_t start = 0; start < SIZE; start = end > start ? end : start + 1) {
        at = end = start;
        lexer.lookahead = text[at];
        if ((tokens % 4 == 3 ? language->keyword_lex_fn : language->lex_fn)(&lexer, 0))
            sum = sum * 31 + lexer.result_symbol;
        tokens++;
    }
    size_t size = sizeof *language->parse_table * language->large_state_count * language->symbol_count;
    printf("%u tokens, %08x; table %08x\n", tokens, sum, checksum(language->parse_table, size));
}
