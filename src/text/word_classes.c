#include "text/word_classes.h"

#include "text/characters.h"
#include "text/settings.h"

#include <utf8proc.h>

enum { HEBREW_GERESH = 0x05F3, FIRST_ARROW = 0x2190 };

bool expands_to_unspaced(int32_t code)
{
    int32_t parts[LONGEST_EXPANSION];
    utf8proc_ssize_t count = utf8proc_decompose_char(code, parts, LONGEST_EXPANSION,
                                                     UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL);
    bool has_unspaced = false;
    bool has_second_base = false;
    for (utf8proc_ssize_t i = 0; count > 1 && i < count; i++) {
        uint8_t role = character_role(TOKENIZER_WORDS_1, parts[i]);
        has_unspaced |= role == ROLE_UNSPACED;
        has_second_base |= i && role != ROLE_MARK;
    }
    return has_unspaced && has_second_base;
}

static const word_class of_role[] = {
    [ROLE_SEPARATOR] = CLASS_OTHER,   [ROLE_LETTER] = CLASS_LETTER,
    [ROLE_DIGIT] = CLASS_DIGIT,       [ROLE_MARK] = CLASS_MARK,
    [ROLE_UNSPACED] = CLASS_UNSPACED, [ROLE_APOSTROPHE] = CLASS_APOSTROPHE};

/* Most characters are what their normalised form starts with. */
static word_class class_when_normalised(int32_t code)
{
    uint8_t bytes[4];
    character normalised[LONGEST_EXPANSION];
    slice text = {(const char *)bytes, (size_t)utf8proc_encode_char(code, bytes)};
    if (characters_in_context(TOKENIZER_WORDS_1, text, normalised, LONGEST_EXPANSION))
        return of_role[normalised->role];
    return character_role(TOKENIZER_WORDS_1, code) == ROLE_MARK ? CLASS_MARK : CLASS_INVISIBLE;
}

static bool is_flag_letter(int32_t code)
{
    return code >= 0x1F1E6 && code <= 0x1F1FF;
}

bool is_pictograph(int32_t code)
{
    return utf8proc_get_property(code)->boundclass == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC ||
           is_flag_letter(code) || is_skin_tone(code);
}

word_class word_class_of(int32_t code)
{
    if (code < 0x80) /* every job asks for all of these, and they are normal already */
        return of_role[character_role(TOKENIZER_WORDS_1, code)];
    /* The pictographs before the arrows, such as © and ™, are mostly used as plain signs. */
    if (is_pictograph(code))
        return code < FIRST_ARROW     ? CLASS_OTHER
               : is_flag_letter(code) ? CLASS_FLAG_LETTER
                                      : CLASS_EMOJI;
    if (code == HEBREW_GERESH)
        return CLASS_APOSTROPHE;
    return expands_to_unspaced(code) ? CLASS_UNSPACED : class_when_normalised(code);
}
