SwaggerUIBundle({
  dom_id: "#reference",
  spec: JSON.parse(document.getElementById("document").textContent),
  docExpansion: "none",
  defaultModelsExpandDepth: -1,
  deepLinking: true,
  validatorUrl: null,
});
