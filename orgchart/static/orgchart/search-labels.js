// Select2 leaves its search box without a name, so screen readers get the field's label.
django.jQuery(($) => {
  for (const select of $("select[multiple].select2-hidden-accessible")) {
    const box = select.nextElementSibling.querySelector(".select2-search__field");
    box.setAttribute("aria-label", select.labels[0].textContent.trim());
  }
});
