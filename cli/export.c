/* The commands `termsift export` and `termsift import`. */
#include "cli.h"

static termsift_status run_export(invocation *call, const termsift_model *model)
{
    return call->output ? termsift_model_save_json(model, call->options, call->output, &call->error)
                        : termsift_model_write_json(model, call->options, stdout, &call->error);
}

const command export_command = {
    .name = "export",
    .arguments = "MODEL [OPTION...]",
    .summary = "Write all of a linear classifier as JSON",
    .examples = "  termsift export reviews.model -o reviews.json\n",
    .usual_options = "  -o FILE               write to a file\n",
    .is_specialised = true,
    .subject = "MODEL",
    .streams = true,
    .run_with_model = run_export,
};

static termsift_status run_import(invocation *call)
{
    termsift_model *model;
    termsift_status status =
        termsift_model_load_json(call->subject, call->options, &model, &call->error);
    if (status == TERMSIFT_OK)
        status = termsift_model_save(model, call->options, call->output, &call->error);
    termsift_model_free(model);
    return status;
}

const command import_command = {
    .name = "import",
    .arguments = "FILE -o MODEL [OPTION...]",
    .summary = "Make a classifier from JSON that was exported, edited or written by hand",
    .examples = "  termsift import reviews.json -o edited.model\n"
                "\nThe least that the file needs:\n"
                "  {\"classes\": {\"bad\": {}, \"good\": {}},\n"
                "   \"terms\": {\"awful\": {\"weights\": {\"bad\": 2}},\n"
                "             \"fine\": {\"weights\": {\"good\": 1}}}}\n",
    .usual_options = "  -o FILE               where the model goes\n",
    .is_specialised = true,
    .subject = "FILE",
    .needs_output = true,
    .run = run_import,
};
