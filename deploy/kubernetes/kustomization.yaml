# kubectl apply -k deploy/kubernetes, once newName points at the image in your registry.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [deployment.yaml, service.yaml, autoscaler.yaml, disruption-budget.yaml]
images:
  - {name: eventwise, newName: eventwise, newTag: 0.1.0}
