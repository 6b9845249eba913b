"""Working calls of functions that few courses use."""

CALLS = {
    "is_recursive is_object data_class as_null logb cospi sinpi tanpi": "V",
    "pmax_int pmin_int bitwShiftL bitwShiftR": "c(1, 8), 2",
    "getElement": "cars, 'dist'",
    "list2DF": "cars",
    "ngettext": "2, 'row', 'rows'",
    "slice_index": "diag(2), 1",
    "deriv3": "'~ x^2', 'x'",
    "split_data_frame": "diag(2), c(1, 2)",
    "moment": "V, 2",
    "classAgreement": "table(G, G)",
    "contr_sdif palette_colors": "3",
    "rnegbin": "3, 2, 1",
    "dev_hold dev_flush dev_interactive": "",
    "splineDesign": "c(0, 0, 1, 1), 0.25, 2",
}
